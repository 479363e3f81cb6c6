package io.dbdyno.internal.experiment;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Json;
import io.dbdyno.internal.model.Series;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On a server like an M/M/1 queue of 1,000 a second, whose p99 is 4,605 / (1,000 - rate) ms. */
class RateSearchTest implements OpenTarget {
    private static final Variant VARIANT = new Variant("v", "v", Settings.EMPTY);

    private int slowBlock;

    private List<Trial> search(int limitMillis) throws InterruptedException {
        return new RateSearch(
                        this,
                        new Growth(VARIANT, List.of(), Context.silent()),
                        Duration.ofMillis(limitMillis),
                        Context.silent())
                        .run(IntStream.rangeClosed(1, 3)
                                .mapToObj(block -> new TrialSpec(VARIANT, block, 1))
                                .toList())
                        .stream()
                        .map(TrialRecord::trial)
                        .toList();
    }

    @Test
    void itFindsTheHighestRateWithinFivePercentAndConfirmsIt() throws InterruptedException {
        List<Trial> trials = search(20);

        assertThat(trials).hasSize(3).allMatch(trial -> trial.meets(20));
        assertThat(trials.stream().map(trial -> trial.metrics().get("askedTps")).distinct())
                .singleElement()
                .satisfies(rate -> assertThat(rate).isBetween(0.95 * 770, 770.0));
    }

    @Test
    void aRateThatOneTrialDoesNotConfirmIsLoweredForAll() throws InterruptedException {
        slowBlock = 3;

        assertThat(search(20))
                .hasSize(3)
                .allMatch(trial -> trial.meets(20) && trial.metrics().get("askedTps") < 720);
    }

    @Test
    void aLimitThatNoRateMeetsEndsInTrialsThatShowIt() throws InterruptedException {
        assertThat(search(2)).hasSize(3).noneMatch(trial -> trial.meets(2));
    }

    @Override
    public RunningTrial start(TrialSpec spec) {
        return new WholeTrial(() -> record(spec));
    }

    private TrialRecord record(TrialSpec spec) {
        double rate = requireNonNullElse(spec.rate(), 999.0);
        double p99 = 4605 / Math.max(1, (spec.block() == slowBlock ? 950 : 1000) - rate);
        Trial trial = Json.MAPPER.convertValue(
                Map.of(
                        "block",
                        spec.block(),
                        "valid",
                        true,
                        "metrics",
                        Map.of("tps", rate, "askedTps", rate),
                        "figures",
                        Map.of("client.connections", 2.0),
                        "latency",
                        Map.of("p99", p99)),
                Trial.class);
        return new TrialRecord(trial, Map.of(), Series.EMPTY, Map.of());
    }

    @Override
    public void prepare(Variant variant) {}

    @Override
    public void close() {}
}
