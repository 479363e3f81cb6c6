package io.dbdyno.internal.analysis;

import static io.dbdyno.internal.model.Trials.variant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.dbdyno.internal.analysis.stats.LogRatio;
import io.dbdyno.internal.analysis.stats.Scalability;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.ComparisonResult;
import io.dbdyno.internal.model.GateResult;
import io.dbdyno.internal.model.Series;
import io.dbdyno.internal.model.SweepResult;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Trials;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.model.VariantResult;
import io.dbdyno.internal.model.VariantSummary;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expected intervals are SciPy's: exp of ttest_rel and ttest_ind(equal_var=False) on the logarithms. */
class AnalysisTest {
    private static final double[] A = {31000, 29500, 32250, 30400, 28900};
    private static final double[] B = {33900, 32800, 34100, 34650, 31200};

    private static Analysis analyse(Map<String, Object> keys, VariantResult... variants) {
        return Analysis.of(List.of(variants), new Settings(keys), variant -> Map.of());
    }

    private static ComparisonResult compare(Map<String, Object> keys, double[] a, double[] b) {
        return analyse(keys, variant("a", 1, a), variant("b", 1, b))
                .comparisons()
                .get(0);
    }

    private static void assertInterval(ComparisonResult found, double ratio, double low, double high) {
        assertThat(new double[] {found.ratio(), found.low(), found.high()})
                .containsExactly(new double[] {ratio, low, high}, within(1e-9));
    }

    @Test
    void aPairedIntervalEqualsScipys() {
        ComparisonResult found = compare(Map.of(), A, B);
        assertInterval(found, 1.096074766691, 1.057885892569, 1.135642230051);
        assertThat(found.verdict()).isEqualTo(ComparisonResult.Verdict.BETTER);
        assertThat(found.paired()).isTrue();
    }

    @Test
    void anUnpairedIntervalEqualsScipys() {
        Pair pair = new Pair(variant("a", 1, A), variant("b", 1, Arrays.copyOf(B, 3)), false, false);
        assertInterval(
                new VariantComparison(pair, Settings.EMPTY, 0.95).result().orElseThrow(),
                1.105551562223,
                1.045798149441,
                1.168719085405);
    }

    @Test
    void anInvalidTrialTakesItsBlockOut() {
        ComparisonResult found = compare(Map.of(), A, new double[] {B[0], -1, B[2], B[3], B[4]});
        assertInterval(found, 1.092162517684, 1.038503510792, 1.148594061204);
        assertThat(found.baselineTrials()).isEqualTo(4);
    }

    @Test
    void severalComparisonsWidenEachIntervalAndStayAtEqualUserCounts() {
        List<ComparisonResult> found = analyse(
                        Map.of(), variant("a1", 1, A), variant("a2", 2, B), variant("b1", 1, B), variant("b2", 2, A))
                .comparisons();
        assertThat(found)
                .extracting(ComparisonResult::baseline, ComparisonResult::candidate, ComparisonResult::level)
                .containsExactly(tuple("a1", "b1", 0.975), tuple("a2", "b2", 0.975));
        assertInterval(found.get(0), 1.096074766691, 1.048215658364, 1.146119011475);
    }

    @Test
    void aSecondStageKeepsTheFirstStagesSpread() {
        Map<String, Object> keys = Map.of("trials", 3, "precision", "3%");
        assertInterval(compare(keys, A, B), 1.096074766691, 1.043378190380, 1.151432822014);
        assertThat(Precision.trialsNeeded(List.of(variant("a", 1, A), variant("b", 1, B)), new Settings(keys)))
                .isEqualTo(14);
    }

    @ParameterizedTest
    @CsvSource({
        "0.99,1.01,true,EQUIVALENT",
        "1.005,1.015,true,EQUIVALENT",
        "1.005,1.03,true,BETTER",
        "0.9,0.99,true,WORSE",
        "0.9,0.99,false,BETTER",
        "0.97,1.01,true,INCONCLUSIVE"
    })
    void theIntervalDecidesTheVerdict(
            double low, double high, boolean higherIsBetter, ComparisonResult.Verdict verdict) {
        assertThat(VariantComparison.verdict(low, high, 0.02, higherIsBetter)).isEqualTo(verdict);
    }

    @Test
    void oneTrialASideGivesARatioAndNoVerdict() {
        ComparisonResult found = compare(Map.of(), new double[] {100}, new double[] {900});
        assertThat(found.ratio()).isCloseTo(9, within(1e-9));
        assertThat(found.low()).isNull();
        assertThat(found.verdict()).isEqualTo(ComparisonResult.Verdict.INCONCLUSIVE);
    }

    @Test
    void anInconclusiveResultEstimatesTheTrialsNeeded() {
        // A gap of half a standard deviation takes 34 pairs at 80% power, by the standard tables.
        assertThat(new LogRatio(0.05, 0.1 / Math.sqrt(5), 4, 5).trialsToShow(0.05, 0.95))
                .isBetween(33, 36);
        assertThat(compare(Map.of(), new double[] {100, 100, 100}, new double[] {95, 105, 115})
                        .trialsNeeded())
                .isGreaterThan(3);
    }

    @ParameterizedTest
    @CsvSource({
        "throughput,  80,  81,  79, FAILED", "throughput,  96,  96.1, 95.9, PASSED",
                "throughput, 120, 121, 119, PASSED", "throughput,  70, 100, 110, UNDECIDED",
        "throughput,  94,  96,  97, UNDECIDED", "p99, 120, 121, 119, FAILED", "p99,  80,  81,  79, PASSED",
                "throughput,  -1,  -1,  -1, UNDECIDED"
    })
    void aGateFailsOnlyALossThatIsCertainAndLarge(
            String metric, double x, double y, double z, GateResult.Outcome outcome) {
        assertThat(analyse(
                                Map.of("metric", metric, "gates.regression", "5%"),
                                variant("a", 1, 100, 100, 100),
                                variant("b", 1, x, y, z))
                        .gates())
                .extracting(GateResult::outcome)
                .containsExactly(outcome);
    }

    @ParameterizedTest
    @CsvSource({"throughput,UNDECIDED", "rows-read,FAILED"})
    void onlyWorkDecidesAGateAcrossMachines(String metric, GateResult.Outcome outcome) {
        Pair pair = new Pair(variant("a", 1, 100, 101), variant("b", 1, 200, 201), false, false);
        ComparisonResult found = new VariantComparison(pair, new Settings(Map.of("metric", metric)), 0.95)
                .result()
                .orElseThrow();
        assertThat(Gates.regression(pair, found.metric(), found, 0.05).outcome())
                .isEqualTo(outcome);
    }

    @Test
    void thresholdsApplyToEveryVariantAndNoValidTrialCannotPass() {
        Map<String, Object> keys = Map.of("gates.min-throughput", 50, "gates.max-p99", "50ms", "gates.max-errors", 1);
        assertThat(analyse(keys, variant("a", 1, 40, 45), variant("b", 2, 60), variant("c", 3, -1))
                        .gates())
                .extracting(gate -> gate.outcome().name().substring(0, 1))
                .containsExactly("F", "P", "F", "P", "F", "P", "U", "U", "P");
    }

    @Test
    void aSweepFindsItsPeakAndTheLawThatMadeIt() {
        VariantResult[] sweep = IntStream.of(1, 2, 4, 8, 16, 32, 64)
                .mapToObj(n -> variant("a" + n, n, 1000.0 * n / (1 + 0.05 * (n - 1) + 0.002 * n * (n - 1))))
                .toArray(VariantResult[]::new);
        SweepResult found = analyse(Map.of(), sweep).sweeps().get(0);
        assertThat(found.peakUsers()).isEqualTo(16);
        assertThat(new double[] {
                    found.fit().perUser(),
                    found.fit().contention(),
                    found.fit().coherency(),
                    found.fit().peakUsers()
                })
                .containsExactly(new double[] {1000, 0.05, 0.002, 21.794495}, within(1e-6));
        assertThat(analyse(Map.of(), Arrays.copyOf(sweep, 4)).sweeps().get(0).fit())
                .isNull();
        assertThat(Scalability.fit(new double[] {1, 2, 3, 4, 5}, new double[] {10, 90, 10, 90, 10}))
                .isEmpty();
    }

    @Test
    void variantsAreComparedOnlyWithinTheirGroup() {
        List<VariantResult> variants = Stream.of("a1", "b1", "a2", "b2")
                .map(name -> {
                    VariantSummary summary = new VariantSummary(
                            new Variant(name, name, Settings.EMPTY.with(Keys.GROUP, name.substring(0, 1))), "nopm");
                    summary.add(Trials.record(1, 100));
                    return summary.result();
                })
                .toList();

        assertThat(Pair.within(variants))
                .extracting(
                        pair -> pair.baseline().name() + " " + pair.candidate().name())
                .containsExactly("a1 a2", "b1 b2");
    }

    @Test
    void aPeakIsNamedWithTheUserCountsThatCannotBeToldFromIt() {
        // Two users are 10% lower in every block, which only pairing shows. Eight are higher in one block.
        VariantResult[] sweep = {
            variant("a1", 1, 500, 551, 449),
            variant("a2", 2, 900, 991, 809),
            variant("a4", 4, 1000, 1100, 900),
            variant("a8", 8, 990, 1120, 860)
        };
        assertThat(analyse(Map.of("metric", "p99"), sweep).sweeps().get(0).peakAmong())
                .containsExactly(4, 8);
        assertThat(analyse(Map.of(), variant("a1", 1, 100), variant("a2", 2, 900))
                        .sweeps()
                        .get(0)
                        .peakAmong())
                .as("with one trial each")
                .containsExactly(1, 2);
    }

    @Test
    void aWideMarginDoesNotKeepAGateFromFailing() {
        assertThat(analyse(
                                Map.of("margin", "50%", "gates.regression", "5%"),
                                variant("a", 1, 100, 100, 100),
                                variant("b", 1, 70, 71, 69))
                        .gates())
                .extracting(GateResult::outcome)
                .containsExactly(GateResult.Outcome.FAILED);
    }

    @Test
    void workThatAppearsFailsAGateAndWorkThatGoesPasses() {
        Map<String, Object> keys = Map.of("metric", "rows-read", "gates.regression", "5%");
        assertThat(analyse(
                                keys,
                                variant("a", 1, 0, 0),
                                variant("b", 1, 3, 3),
                                variant("a2", 2, 3, 3),
                                variant("b2", 2, 0, 0))
                        .gates())
                .extracting(GateResult::outcome)
                .containsExactly(GateResult.Outcome.FAILED, GateResult.Outcome.PASSED);
    }

    @Test
    void theWidestIntervalIsStillANumber() {
        Pair pair = Pair.of(variant("a", 1, 100, 100), variant("b", 1, 50, 200));
        ComparisonResult found = new VariantComparison(pair, Settings.EMPTY, VariantComparison.levelOf(299))
                .result()
                .orElseThrow();
        assertThat(found.high()).isFinite();
        assertThat(found.low()).isPositive();
    }

    @ParameterizedTest
    @CsvSource({"1 4, 2 3, true", "1 2, 3 4, false", "3 4, 1 2, false"})
    void withoutRecordedTurnsTheStartsSayWhetherTwoVariantsAlternated(String one, String other, boolean paired) {
        assertThat(Pair.of(startedAt(one), startedAt(other)).interleaved()).isEqualTo(paired);
    }

    private static VariantResult startedAt(String minutes) {
        VariantSummary summary = new VariantSummary(new Variant(minutes, "a", Settings.EMPTY), "nopm");
        int block = 0;
        for (String minute : minutes.split(" ", -1)) {
            Trial trial = Trial.interrupted(++block, 0, "2024-01-01T00:0" + minute + ":00Z", true);
            summary.add(new TrialRecord(trial, Map.of(), Series.EMPTY, Map.of()));
        }
        return summary.result();
    }
}
