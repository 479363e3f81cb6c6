package io.dbdyno.internal.context;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.dbdyno.internal.model.Trial;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Progress of a run. Events may come from any thread, and from a remote agent as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "event")
@JsonSubTypes({
    @JsonSubTypes.Type(Event.Notice.class),
    @JsonSubTypes.Type(Event.Step.class),
    @JsonSubTypes.Type(Event.Progress.class),
    @JsonSubTypes.Type(Event.TrialStarted.class),
    @JsonSubTypes.Type(Event.Turn.class),
    @JsonSubTypes.Type(Event.Tick.class),
    @JsonSubTypes.Type(Event.ClockStarted.class),
    @JsonSubTypes.Type(Event.TrialEnded.class)
})
public interface Event {
    /** Something that the user should know. The result keeps it, once however often it is sent. */
    record Notice(String message) implements Event {}

    /** What is being done now, such as "starting MariaDB 11.4.5". */
    record Step(String message) implements Event {}

    /** A long task, such as a load. Its last event has {@code done == total}. */
    record Progress(String task, long done, long total) implements Event {}

    /** The {@code number}th of the experiment's {@code total} trials begins, counting from 1. */
    record TrialStarted(String variant, int number, int total) implements Event {}

    /** Among trials that take slices, the ticks from now on are this variant's. */
    record Turn(String variant) implements Event {}

    /** The users are connected. From now on an interrupt leaves an invalid trial, with this start and this reset. */
    record ClockStarted(String at, boolean reset) implements Event {}

    /**
     * One second of a trial; the counts are those since the last tick.
     *
     * @param second since the trial's ramp-up began
     * @param totalSeconds ramp-up plus measurement
     * @param p99 milliseconds; absent if nothing completed
     * @param figures all that was sampled, under the names of the series
     */
    record Tick(
            double second,
            double totalSeconds,
            boolean measuring,
            long transactions,
            long errors,
            double tps,
            @Nullable Double p99,
            Map<String, Double> figures)
            implements Event {}

    /** The trial is on disk. */
    record TrialEnded(String variant, Trial trial) implements Event {}
}
