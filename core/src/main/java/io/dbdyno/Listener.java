package io.dbdyno;

/** Follows a run. Its methods may be called from any thread, and should return quickly. */
public interface Listener {
    /**
     * Tells what is being done now.
     *
     * @param message such as "starting MariaDB 11.4.5"
     */
    default void step(String message) {}

    /**
     * Tells something that the user should know. The result keeps it.
     *
     * @param message one or two sentences
     */
    default void notice(String message) {}

    /**
     * Tells how far a long task is.
     *
     * @param task such as a load
     * @param done equal to the total in the last call
     * @param total in the task's own unit
     */
    default void progress(String task, long done, long total) {}

    /**
     * Tells that a trial begins.
     *
     * @param variant its name
     * @param number from 1
     * @param total the experiment's trials
     */
    default void trialStarted(String variant, int number, int total) {}

    /**
     * Tells of one second of a trial. Where variants take slices, several trials are open, and their ticks alternate.
     *
     * @param measuring false during the ramp-up
     * @param tps transactions completed per second
     */
    default void tick(boolean measuring, double tps) {}

    /**
     * Tells that a trial is on disk.
     *
     * @param variant its name
     * @param valid whether it counts
     */
    default void trialEnded(String variant, boolean valid) {}

    /**
     * Tells that the run has ended.
     *
     * @param result what {@link Experiment#run} is about to return
     */
    default void ended(Result result) {}
}
