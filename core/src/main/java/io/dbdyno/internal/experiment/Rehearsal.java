package io.dbdyno.internal.experiment;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.analysis.SliceDoubts;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.TrialSpec;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One short block in slices, which is discarded. It shows whether slices are sound, how long they must be, and what a
 * block costs. It also has the JVM compile the workload's code.
 */
final class Rehearsal {
    static final Duration USUAL_SLICE = Duration.ofMillis(100);
    static final Duration RAMPUP = Duration.ofMillis(500);
    static final Duration DURATION = Duration.ofSeconds(2);

    private static final List<Duration> SLICES = Stream.of(100, 150, 200, 300, 500, 700, 1000)
            .map(Duration::ofMillis)
            .toList();

    /** A turn ends with its last transaction, while the other users idle, so it must be long beside a transaction. */
    private static final int MEAN_LATENCIES = 25;

    private static final int SLOW_LATENCIES = 2;

    /** Likewise beside the change from one turn to the next, which across a network takes round trips. */
    private static final int CHANGES = 5;

    static final int FEWEST_TURNS = 4;

    private final Plan plan;
    private final SliceDoubts doubts;
    private final Map<Variant, TrialRecord> records = new LinkedHashMap<>();
    private int trials;
    private int turns;
    private double worked;
    private double inTurns;
    private double inAll;

    private Rehearsal(Plan plan) {
        this.plan = plan;
        this.doubts = new SliceDoubts(Schedule.block(plan, 1).get(0).length());
    }

    static Rehearsal run(Plan plan, OpenTarget target, Context context) throws InterruptedException {
        context.step("rehearsing, to see whether slices are sound");
        Settings first = plan.variants().get(0).settings();
        TrialSpec.Slices slices = new TrialSpec.Slices(
                plan.slice().orElse(USUAL_SLICE).toNanos(),
                RAMPUP.toNanos(),
                Math.min(DURATION.toNanos(), first.get(Keys.DURATION).toNanos()),
                true);
        Rehearsal rehearsal = new Rehearsal(plan);
        for (List<TrialSpec> group : new SlicedSchedule(plan, slices).discarded(TrialSpec.REHEARSAL)) {
            long began = System.nanoTime();
            SlicedBlock.Outcome outcome = SlicedBlock.run(target, group, context);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            rehearsal.add(group, outcome, Duration.ofNanos(System.nanoTime() - began));
        }
        return rehearsal;
    }

    private void add(List<TrialSpec> group, SlicedBlock.Outcome outcome, Duration taken) {
        for (int at = 0; at < group.size(); at++) {
            TrialRecord record = outcome.records().get(at);
            records.put(group.get(at).variant(), record.withoutEvidence());
            worked += record.series().rampupSeconds() + record.trial().seconds();
        }
        trials += group.size();
        turns += outcome.turns();
        inTurns += BlockSizing.seconds(outcome.taken());
        inAll += BlockSizing.seconds(taken);
    }

    /** In words that follow "because". */
    Optional<String> doubt() {
        return records.entrySet().stream()
                .filter(each -> !each.getValue().trial().valid())
                .findFirst()
                .map(each -> "the rehearsal of " + each.getKey().name() + " was invalid")
                .or(() -> Optional.of("a slice would not be long beside a transaction")
                        .filter(reason -> slice().isEmpty()))
                .or(() -> Variant.baselines(plan.variants()).entrySet().stream()
                        .flatMap(pair -> doubts
                                .between(
                                        requireNonNull(records.get(pair.getValue())),
                                        requireNonNull(records.get(pair.getKey())))
                                .stream())
                        .findFirst());
    }

    /** The shortest that is long enough; or the one that was chosen, if that is. */
    Optional<Duration> slice() {
        double transaction = records.values().stream()
                .flatMap(record -> Stream.ofNullable(record.trial().latency()))
                .mapToDouble(
                        latency -> Math.max(MEAN_LATENCIES * latency.mean(), SLOW_LATENCIES * latency.p99()) / 1000)
                .max()
                .orElse(0);
        if (plan.slice().isPresent()) {
            return plan.slice().filter(slice -> BlockSizing.seconds(slice) >= transaction);
        }
        Duration longest = plan.variants().get(0).settings().get(Keys.DURATION).dividedBy(FEWEST_TURNS);
        List<Duration> sound = SLICES.stream()
                .filter(slice -> BlockSizing.seconds(slice) >= transaction && slice.compareTo(longest) <= 0)
                .toList();
        return sound.stream()
                .filter(slice -> BlockSizing.seconds(slice) >= CHANGES * change())
                .findFirst()
                .or(() -> sound.stream().max(Comparator.naturalOrder()));
    }

    boolean settles() {
        return records.values().stream()
                .map(TrialRecord::trial)
                .allMatch(trial -> trial.valid() && doubts.settlesAtOnce(trial));
    }

    /** The seconds of one trial's restore, start and check. */
    double reset() {
        return (inAll - inTurns) / trials;
    }

    /** The time that turns of this length take, over the time for which users work in them. */
    double stretch(Duration slice) {
        return 1 + change() / BlockSizing.seconds(slice);
    }

    private double change() {
        return Math.max(0, inTurns - worked) / Math.max(1, turns);
    }
}
