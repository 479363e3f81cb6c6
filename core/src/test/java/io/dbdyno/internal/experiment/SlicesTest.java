package io.dbdyno.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.dbdyno.BadInputException;
import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.internal.analysis.VariantComparison;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.model.ComparisonResult;
import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.VariantResult;
import io.dbdyno.internal.model.Warning;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profile;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Experiments in slices, on a simulated machine. */
class SlicesTest {
    private static final Profile TWO =
            Profile.EMPTY.set("target.kind", "shared-machine", "test").vary("target.tps", "1000,970", "test");

    @TempDir
    Path folder;

    private int runs;

    private static Profile with(Profile profile, String keys) {
        Profile changed = profile;
        for (String key : keys.split(" ", -1)) {
            String[] parts = key.split("=", 2);
            changed = key.isEmpty()
                    ? changed
                    : key.contains(",")
                            ? changed.vary(parts[0], parts[1], "test")
                            : changed.set(parts[0], parts[1], "test");
        }
        return changed;
    }

    private static Plan plan(String keys) {
        return Planner.plan(with(TWO, keys), new Passwords());
    }

    private ResultFile run(String keys) {
        return run(keys, event -> {});
    }

    private ResultFile run(String keys, Consumer<Event> listener) {
        return ExperimentRun.run(
                plan(keys), folder.resolve("run-" + ++runs), Context.silent().withEvents(listener));
    }

    private Path last() {
        return folder.resolve("run-" + runs);
    }

    private ResultFile resume() {
        return ExperimentRun.resume(
                ExperimentRun.planOf(last(), new Passwords()), last(), Context.silent(), new SimpleMeterRegistry());
    }

    private static double width(ComparisonResult comparison) {
        return Math.log(comparison.high() / comparison.low());
    }

    private static double seconds(ResultFile result) {
        return result.variants().stream()
                .flatMap(variant -> variant.trials().stream())
                .mapToDouble(Trial::seconds)
                .sum();
    }

    @Test
    void slicesShowALossThatWholeTrialsMissAndWarnOfNoSharedNoise() {
        ResultFile result = run("");
        ComparisonResult sliced = result.comparisons().get(0);
        ComparisonResult whole = run("slice=off").comparisons().get(0);

        assertThat(sliced.sliced()).isTrue();
        assertThat(sliced.verdict()).isEqualTo(ComparisonResult.Verdict.WORSE);
        assertThat(0.97).isBetween(sliced.low(), sliced.high());
        assertThat(result.warnings()).isEmpty();
        assertThat(seconds(result)).as("within the 300 s of five whole blocks").isBetween(150.0, 300.0);
        assertThat(result.variants().get(0).settings().get(Keys.DURATION).toSeconds())
                .isEqualTo((long) result.variants().get(0).trials().get(0).seconds());
        assertThat(whole.sliced()).isFalse();
        assertThat(whole.candidateTrials()).isEqualTo(5);
        assertThat(width(sliced)).isLessThan(width(whole) / 10);
    }

    @ParameterizedTest
    @CsvSource({
        "trials=3, 3, 20, 1",
        "duration=7s, 5, 7, 1",
        "rampup=2500ms trials=2 duration=3s, 2, 3, 2.5",
        "rampup=0s trials=2, 2, 20, 0",
        "target.redo=100000, 5, 20, 10",
        "target.pages=3, 5, 20, 10"
    })
    void givenLengthsStandAndSoDoTheUsualOnesOnAServerThatSettlesSlowly(
            String keys, int trials, double seconds, double rampup) {
        VariantResult variant = run(keys).variants().get(1);

        assertThat(variant.slice()).isPresent();
        assertThat(variant.trials()).hasSize(trials).allMatch(trial -> trial.seconds() == seconds);
        assertThat(rampup()).isEqualTo(rampup);
    }

    @Test
    void onlyADriftThatTheSidesDoNotShareIsWarnedOf() {
        assertThat(run("target.fading=0.05").warnings()).isEmpty();
        assertThat(run("target.fading=0.05 slice=off trials=20").warnings())
                .extracting(Warning::code)
                .contains("drift");
        assertThat(run("target.tps=1000 target.fading=0,0.05").warnings())
                .singleElement()
                .extracting(Warning::message)
                .asString()
                .startsWith("The ratio to fading=0.0 fell by");
    }

    @Test
    void aRampUpLastsWhileThroughputRises() {
        run("target.warming=3 trials=2");
        assertThat(rampup()).isBetween(3.0, 4.5);
    }

    private double rampup() {
        return StoredResult.readTrial(last().resolve(StoredResult.trialFile(1, 1)))
                .series()
                .rampupSeconds();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rate=100|arrivals at a rate",
                "think-time=1s|think times",
                "target.tps=1000 duration=2s,3s|durations differ",
                "duration=500ms|hardly longer than a slice",
                "metric=p99|would be in p99",
                "gates.min-throughput=10|a gate sets a limit",
                "published.source=someone|published",
                "target.tps=1000 server.innodb_flush_log_at_trx_commit=0,1|differ in server.innodb_flush_log_at_trx_commit",
                "target.tps=1000 server.max_wal_size=1GB,64MB|differ in server.max_wal_size",
                "target.room=1|the machine is small",
                "target.pauses=false|cannot be paused (no freezer)",
                "target.tps=1000 target.pages=0,12|read 0.00 and 12.00 pages",
                "target.tps=1000 target.redo=500,2000|logs or commits far more",
                "target.tps=1000,10|long beside a transaction"
            })
    void autoRunsWholeTrialsAndSaysWhy(String keys, String reason) {
        ResultFile result = run(keys);

        assertThat(result.variants())
                .allMatch(
                        variant -> variant.slice().isEmpty() && variant.trials().size() == 5);
        assertThat(result.notices())
                .filteredOn(notice -> notice.startsWith("Whole trials"))
                .singleElement()
                .asString()
                .contains(reason);
    }

    @Test
    void slowTransactionsGetLongerSlices() {
        assertThat(run("target.tps=1000,150 trials=2").variants().get(0).slice())
                .contains(Duration.ofMillis(500));
    }

    @Test
    void aChosenSliceIsTakenDespiteADoubtWhichIsStated() {
        ResultFile result = run("slice=250ms trials=2 target.tps=1000 target.pages=0,12");

        assertThat(result.variants().get(0).slice()).contains(Duration.ofMillis(250));
        assertThat(result.notices()).anyMatch(notice -> notice.startsWith("Slices may bend this ratio"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "slice=250ms rate=10|cannot be paused",
                "slice=15s|does not hold two slices",
                "slice=250ms target.tps=5|only one variant",
                "slice=250ms target.room=1|the machine is small",
                "slice=1ms|from 10ms up",
                "slice=250|auto, off, or a time",
                "budget=5m trials=3|Give one or the other"
            })
    void whatCannotBeDoneIsRefused(String keys, String reason) {
        assertThatThrownBy(() -> run(keys))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void variantsThatDoNotFitGoInGroupsEachWithTheBaseline() {
        ResultFile result = run("target.tps=1000,1100,1200,1300 target.room=3 trials=4 duration=5s");

        assertThat(result.variants())
                .extracting(
                        variant -> variant.trials().stream().map(Trial::block).toList())
                .containsExactly(
                        List.of(1, 2, 3, 4, 5, 6, 7, 8), List.of(1, 3, 5, 7), List.of(1, 3, 5, 7), List.of(2, 4, 6, 8));
        assertThat(result.comparisons()).allMatch(each -> each.sliced() && each.baselineTrials() == 4);
        assertThat(result.comparisons().get(2).ratio()).isCloseTo(1.3, withinPercentage(1));
        assertThat(Result.read(last())
                        .compare("tps=1100.0", "tps=1300.0", Metric.NOPM)
                        .paired())
                .isFalse();
    }

    @Test
    void aResumeKeepsTheDecisionAndRepeatsABlockOfWhichOnlyAPartWasStored() throws IOException {
        run("target.tps=1000,1100,1200 target.room=2 budget=2m", event -> {
            if (event instanceof Event.TrialStarted trial && trial.number() == 7) {
                Thread.currentThread().interrupt();
            }
        });
        assertThat(Thread.interrupted()).isTrue();
        Plan settled = ExperimentRun.planOf(last(), new Passwords());
        Files.delete(last().resolve(StoredResult.trialFile(1, 3)));

        ResultFile result = resume();

        assertThat(result.notices()).anyMatch(notice -> notice.startsWith("Resumed after 4 trials"));
        assertThat(result.comparisons())
                .hasSize(2)
                .allMatch(each -> each.sliced() && each.candidateTrials() == settled.trials());
        assertThat(result.anyTrialInvalid()).isFalse();
    }

    @Test
    void anExperimentThatBeganWithWholeTrialsEndsWithThem() throws IOException {
        run("slice=off", event -> {
            if (event instanceof Event.TrialStarted trial && trial.number() == 3) {
                Thread.currentThread().interrupt();
            }
        });
        assertThat(Thread.interrupted()).isTrue();
        // As in the folder of a release that knew no slices.
        Path profile = last().resolve("profile.yaml");
        Files.writeString(profile, Files.readString(profile).replace("slice: \"off\"\n", ""));

        assertThat(resume().variants())
                .allMatch(
                        variant -> variant.slice().isEmpty() && variant.trials().size() == 5);
    }

    @Test
    void aBudgetBecomesAsManyBlocksAsFit() {
        assertThat(run("slice=off budget=10m").comparisons().get(0).candidateTrials())
                .as("of 62 s each")
                .isEqualTo(9);
        assertThat(run("budget=10m rampup=5s duration=10s").comparisons().get(0).candidateTrials())
                .as("of 30 s each, and a moment")
                .isEqualTo(19);
        assertThat(run("budget=1m precision=0.01%").notices())
                .anyMatch(notice -> notice.contains("will not be reached"));
    }

    @Test
    void aSmallBudgetShortensTheWindowButNotTheRampUpOfAServerThatSettlesSlowly() {
        ResultFile result = run("budget=3m target.pages=3");

        assertThat(result.variants().get(0).trials()).hasSize(5).allMatch(trial -> trial.seconds() == 7.5);
        assertThat(rampup()).isEqualTo(10);
        assertThat(run("budget=1m target.tps=1000 target.pages=0,12").notices())
                .anyMatch(notice -> notice.contains("longer than its budget"));
    }

    @Test
    void aPrecisionIsReachedInSlicesAndInGroups() {
        assertThat(run("precision=0.1% target.tps=1000,1100,1200 target.room=2").comparisons())
                .hasSize(2)
                .allMatch(each -> each.sliced() && each.candidateTrials() > 10 && each.high() / each.ratio() <= 1.001);
    }

    @Test
    void thePlanSaysWhatToExpectAndRefusesABudgetThatHoldsNoInterval() {
        Outlines.Outline outline = Outlines.of(plan("budget=3m"), Context.silent());

        assertThat(outline.length()).isBetween(Duration.ofSeconds(160), Duration.ofMinutes(3));
        assertThat(String.join("\n", outline.lines())).contains("slices of 100ms", "Expect an interval of about");
        assertThat(Outlines.of(plan("budget=3m precision=0.1%"), Context.silent())
                        .lines())
                .anyMatch(line -> line.endsWith("may be out of reach."));
        assertThatThrownBy(() -> Outlines.of(plan("budget=1m slice=off"), Context.silent()))
                .hasMessageContaining("2 trials of each variant take about 2m4s");
    }

    @Test
    void timingsInSlicesDecideNoGateAgainstThoseOfWholeTrials() {
        ResultFile whole = run("slice=off");
        ResultFile sliced = run("");

        assertThat(VariantComparison.across(whole, sliced, "throughput")
                        .get(0)
                        .result()
                        .orElseThrow()
                        .sliced())
                .isFalse();
        assertThat(VariantComparison.across(whole, sliced, "throughput")
                        .get(0)
                        .gate(0.5)
                        .message())
                .contains("Short turns cost some throughput");
    }
}
