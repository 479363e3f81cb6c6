package io.dbdyno.internal.experiment;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.ExperimentKeys;
import io.dbdyno.internal.model.SliceChoice;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.plan.SliceRules;
import io.dbdyno.internal.target.CannotPauseException;
import io.dbdyno.internal.target.Capacity;
import io.dbdyno.internal.target.OpenTarget;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Decides, before anything is measured, between slices and whole trials. It gives the plan with what it chose written in. */
record SliceDecision(Plan plan, Context context) {
    /** With more, a variant's turns are too far from its baseline's to meet the same machine. */
    static final int LARGEST_GROUP = 8;

    static String whole(String reason) {
        return "Whole trials are run, not slices, because " + reason + ".";
    }

    /**
     * For a plan that {@link SliceRules} allow.
     *
     * @param target prepared for every variant
     * @param spent gives the time since the experiment began
     */
    Plan decide(OpenTarget target, Supplier<Duration> spent) throws InterruptedException {
        int group = plan.settings().find(ExperimentKeys.SLICE_GROUP).orElse(LARGEST_GROUP);
        int largest = 0;
        for (List<Variant> family : SliceRules.families(plan)) {
            Capacity capacity = target.capacity(family);
            if (capacity.trials() < Math.min(2, family.size())) {
                return without(capacity.limit());
            }
            group = capacity.trials() < family.size() ? Math.min(group, capacity.trials()) : group;
            largest = Math.max(largest, family.size());
        }
        // Rented machines were approved for the trials of the plan, and no others.
        boolean fixed = !target.takesExtraTrials();
        Settings keys = plan.settings();
        Plan grouped = plan.with(
                group < largest && !fixed
                        ? keys.with(ExperimentKeys.SLICE_GROUP, group)
                        : keys.only(name -> !name.equals(ExperimentKeys.SLICE_GROUP.name())));
        Rehearsal rehearsal;
        try {
            rehearsal = Rehearsal.run(grouped, target, context);
        } catch (CannotPauseException e) {
            return without(e.reason());
        }
        Optional<String> doubt = SliceRules.doubt(plan).or(rehearsal::doubt);
        if (doubt.isPresent() && plan.slice().isEmpty()) {
            context.notice(whole(doubt.get()));
            BlockSizing sizing = new BlockSizing(plan, BlockSizing.seconds(spent.get()), rehearsal.reset());
            noteOverrun(sizing.overruns(sizing.round()));
            return sizing.whole();
        }
        doubt.ifPresent(reason ->
                context.notice("Slices may bend this ratio, because " + reason + ". Check it with --slice off."));
        Duration slice = plan.slice().or(rehearsal::slice).orElseThrow();
        Plan sliced = grouped.with(grouped.settings().with(ExperimentKeys.SLICE, SliceChoice.of(slice)));
        BlockSizing sizing = new BlockSizing(sliced, BlockSizing.seconds(spent.get()), rehearsal.reset());
        Plan sized = sizing.sliced(rehearsal.stretch(slice), rehearsal.settles() && !fixed);
        noteOverrun(sizing.overruns(sizing.round(sized, rehearsal.stretch(slice))));
        context.step(Outlines.slices(sized) + " " + Outlines.precision(sized).orElse(""));
        return sized;
    }

    private Plan without(String obstacle) {
        if (plan.slice().isPresent()) {
            throw SliceRules.impossible(obstacle);
        }
        context.notice(whole(obstacle));
        return Outlines.whole(plan, context);
    }

    private void noteOverrun(boolean overruns) {
        if (overruns) {
            context.notice(
                    "The run takes longer than its budget, because an interval needs two blocks. To keep to it, shorten --rampup and --duration.");
        }
    }
}
