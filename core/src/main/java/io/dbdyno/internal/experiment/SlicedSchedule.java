package io.dbdyno.internal.experiment;

import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.ExperimentKeys;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.plan.SliceRules;
import io.dbdyno.internal.trial.TrialSpec;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which trials take slices together. Where a baseline has more candidates than fit beside it, they go in groups. Each
 * group is then a block of its own, with its own trial of the baseline.
 */
final class SlicedSchedule {
    private final Plan plan;
    private final TrialSpec.Slices slices;

    /** For each family, its groups. */
    private final List<List<List<Variant>>> groups;

    private final int blocksInARound;

    SlicedSchedule(Plan plan, TrialSpec.Slices slices) {
        this.plan = plan;
        this.slices = slices;
        int size = plan.settings().find(ExperimentKeys.SLICE_GROUP).orElse(Integer.MAX_VALUE);
        this.groups = SliceRules.families(plan).stream()
                .map(family -> split(family, size))
                .toList();
        this.blocksInARound = groups.stream().mapToInt(List::size).max().orElseThrow();
    }

    /** Of a plan whose slices are settled. */
    static SlicedSchedule of(Plan plan) {
        Settings first = plan.variants().get(0).settings();
        return new SlicedSchedule(
                plan,
                new TrialSpec.Slices(
                        plan.slice().orElseThrow().toNanos(),
                        first.get(Keys.RAMPUP).toNanos(),
                        first.get(Keys.DURATION).toNanos(),
                        plan.settings().find(ExperimentKeys.STEADY).orElse(false)));
    }

    /** The groups that give each candidate so many trials, in the order in which they run. */
    List<List<TrialSpec>> rounds(int count) {
        List<String> names = plan.variants().stream()
                .map(variant -> Keys.group(variant.settings()))
                .distinct()
                .toList();
        return IntStream.rangeClosed(1, count * blocksInARound)
                .boxed()
                .flatMap(block -> block(block).stream())
                .sorted(Comparator.comparingInt(trials ->
                        names.indexOf(Keys.group(trials.get(0).variant().settings()))))
                .toList();
    }

    /** The groups of one block: one for each family that has so many. */
    List<List<TrialSpec>> block(int block) {
        return trials(block, (block - 1) % blocksInARound);
    }

    /** Every group once, under a block number whose trials are discarded. */
    List<List<TrialSpec>> discarded(int block) {
        return IntStream.range(0, blocksInARound)
                .boxed()
                .flatMap(at -> trials(block, at).stream())
                .toList();
    }

    int blocksInARound() {
        return blocksInARound;
    }

    int trialsInARound() {
        return groups.stream().flatMap(List::stream).mapToInt(List::size).sum();
    }

    private List<List<TrialSpec>> trials(int block, int group) {
        List<TrialSpec> shuffled = Schedule.block(plan, block);
        return groups.stream()
                .filter(family -> group < family.size())
                .map(family -> shuffled.stream()
                        .filter(trial -> family.get(group).contains(trial.variant()))
                        .map(trial -> trial.in(slices))
                        .toList())
                .sorted(Comparator.comparingInt(trials -> shuffled.stream()
                        .map(TrialSpec::variant)
                        .toList()
                        .indexOf(trials.get(0).variant())))
                .toList();
    }

    private static List<List<Variant>> split(List<Variant> family, int size) {
        if (family.size() <= size) {
            return List.of(family);
        }
        return IntStream.iterate(1, from -> from < family.size(), from -> from + size - 1)
                .mapToObj(from -> Stream.concat(
                                Stream.of(family.get(0)),
                                family.stream().skip(from).limit(size - 1L))
                        .toList())
                .toList();
    }
}
