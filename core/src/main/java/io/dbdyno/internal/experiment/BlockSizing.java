package io.dbdyno.internal.experiment;

import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.ExperimentKeys;
import io.dbdyno.internal.plan.Plan;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Turns the time that an experiment may take into a number of blocks, and for slices into their length. It goes by times
 * alone, so the number is fixed before any result is known. Times are in seconds.
 *
 * @param spent on loading and whatever else comes before the first block
 * @param reset for each trial: its restore, start and check
 */
record BlockSizing(Plan plan, double spent, double reset) {
    /** Fewer give no interval. */
    private static final int FEWEST = 2;

    private static final int MOST = 10_000;

    /** The least share of a whole trial's duration. More blocks narrow an interval, until resets take much of the time. */
    private static final double SHORT = 0.2;

    /** A ramp-up that ends when throughput is steady. */
    private static final double STEADY_RAMPUP = 1.5;

    private static final int USUAL_TURNS = 10;

    /** The short blocks from whose spread a precision is sized. */
    private static final int FIRST_STAGE = 10;

    /** With its budget, if it has one, as a number of whole trials. */
    Plan whole() {
        return counted(plan, round(), false);
    }

    /** How long one whole trial of each variant takes. */
    double round() {
        return wholeRound() + reset * plan.variants().size();
    }

    /**
     * Likewise for a plan with a slice length.
     *
     * @param stretch the time that turns take, over the time for which users work in them
     * @param settles whether a short trial is like a long one
     */
    Plan sliced(double stretch, boolean settles) {
        boolean steady = plan.settings()
                .find(ExperimentKeys.STEADY)
                .orElse(settles && plan.defaulted().contains(Keys.RAMPUP));
        Plan sized = plan.with(plan.settings().with(ExperimentKeys.STEADY, steady));
        boolean shorten = (settles || budget().isPresent())
                && plan.defaulted().containsAll(List.of(Keys.DURATION, ExperimentKeys.TRIALS));
        if (shorten) {
            sized = sized.measuring(shortDuration(sized, stretch, settles));
        }
        return counted(sized, round(sized, stretch), shorten);
    }

    /** Long beside a reset, a ramp-up and a slice. A small budget shortens it further, to get the usual number of blocks. */
    private Duration shortDuration(Plan sized, double stretch, boolean settles) {
        double whole = first(Keys.DURATION);
        double wanted = !settles ? whole : Math.ceil(Math.max(SHORT * whole, 2 * (reset + STEADY_RAMPUP)));
        double withoutMeasuring = round(sized, 0, stretch);
        double affordable = budget().map(time -> Math.floor(2
                                * (time / plan.trials() - withoutMeasuring)
                                / (round(sized, 1, stretch) - withoutMeasuring))
                        / 2)
                .orElse(whole);
        double slice = seconds(plan.slice().orElseThrow());
        double least = Math.max(settles ? 1 : SHORT * whole, Rehearsal.FEWEST_TURNS * slice);
        double chosen = Math.max(least, Math.min(Math.max(wanted, USUAL_TURNS * slice), affordable));
        return Duration.ofMillis(Math.round(1000 * Math.min(whole, chosen)));
    }

    /** How long one trial of each candidate takes, in slices. */
    double round(Plan sized, double stretch) {
        return round(sized, seconds(sized.variants().get(0).settings().get(Keys.DURATION)), stretch);
    }

    private double round(Plan sized, double duration, double stretch) {
        double rampup = sized.settings().get(ExperimentKeys.STEADY)
                ? Math.min(STEADY_RAMPUP, first(Keys.RAMPUP))
                : first(Keys.RAMPUP);
        return SlicedSchedule.of(sized).trialsInARound() * (reset + stretch * (rampup + duration));
    }

    /** Short blocks get the time that the default number of whole ones would have taken. */
    private Plan counted(Plan sized, double round, boolean shortened) {
        Settings keys = sized.settings();
        double perWhole = shortened ? Math.max(1, wholeRound() / round) : 1;
        Optional<Integer> affordable = budget().map(time -> (int) Math.max(FEWEST, Math.min(MOST, time / round)));
        if (keys.has(ExperimentKeys.PRECISION)) {
            int most = plan.defaulted().contains(ExperimentKeys.MAX_TRIALS)
                    ? affordable.orElse((int) (perWhole * keys.get(ExperimentKeys.MAX_TRIALS)))
                    : Math.min(affordable.orElse(MOST), keys.get(ExperimentKeys.MAX_TRIALS));
            keys = keys.with(ExperimentKeys.MAX_TRIALS, most);
            if (plan.defaulted().contains(ExperimentKeys.TRIALS) && (shortened || affordable.isPresent())) {
                keys = keys.with(ExperimentKeys.TRIALS, Math.min(most, shortened ? FIRST_STAGE : plan.trials()));
            }
        } else {
            keys = keys.with(ExperimentKeys.TRIALS, affordable.orElse((int) Math.round(perWhole * plan.trials())));
        }
        return sized.with(keys.only(name -> !name.equals(ExperimentKeys.BUDGET.name())));
    }

    /** Whether the budget is too small for the fewest blocks, each of so many seconds. */
    boolean overruns(double round) {
        return budget().filter(time -> time < FEWEST * round).isPresent();
    }

    private Optional<Double> budget() {
        return plan.settings().find(ExperimentKeys.BUDGET).map(time -> seconds(time) - spent);
    }

    /** Without the resets. */
    private double wholeRound() {
        return Schedule.block(plan, 1).stream()
                .mapToDouble(trial -> seconds(trial.length()))
                .sum();
    }

    private double first(Key<Duration> key) {
        return seconds(plan.variants().get(0).settings().get(key));
    }

    static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }
}
