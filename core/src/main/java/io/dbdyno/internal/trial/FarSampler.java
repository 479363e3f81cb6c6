package io.dbdyno.internal.trial;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.Daemons;
import io.dbdyno.internal.model.Series;
import io.dbdyno.internal.trial.probe.Sample;
import io.dbdyno.internal.trial.probe.SeriesBuffer;
import io.dbdyno.internal.trial.probe.ServerMachine;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Samples the server's machine from the load generator's. The trial never waits for an answer while its clock runs.
 * The two monotonic clocks are related by the quickest recent round trip, so no wall clock matters.
 */
final class FarSampler {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final int FIRST_EXCHANGES = 5;
    private static final int KEPT_EXCHANGES = 60;

    private record Exchange(long roundTrip, long offset) {}

    private record Point(double second, boolean measuring, CompletableFuture<Sample> sample) {}

    private final ServerMachine machine;
    private final TrialState state;
    private final Ticker ticker;
    private final Deque<Exchange> exchanges = new ArrayDeque<>();
    private final Deque<Point> awaited = new ArrayDeque<>();
    private final List<CompletableFuture<Long>> announced = new ArrayList<>();
    private final SeriesBuffer series = new SeriesBuffer();
    private final MeanGauges gauges = new MeanGauges();

    private Sample previous;
    private Map<String, Double> latest = Map.of();
    private PausedGrowth paused = PausedGrowth.NONE;
    private @Nullable Sample atPause;
    private @Nullable CompletableFuture<Sample> opening;

    /** For just before the users start. */
    FarSampler(ServerMachine machine, TrialState state) throws InterruptedException {
        this.machine = machine;
        this.state = state;
        this.ticker = state.ticker();
        for (int exchange = 0; exchange < FIRST_EXCHANGES; exchange++) {
            long asked = ticker.now();
            note(asked, machine.now());
        }
        machine.expectEdge(there(ticker.now()));
        previous = read(ticker.now(), 0);
    }

    /** The moment is the ticker's. */
    void expectEdge(long nanos) {
        announced.add(aside(() -> {
            machine.expectEdge(there(nanos));
            return nanos;
        }));
    }

    void windowOpened() {
        opening = ask();
    }

    /** It leaves no question on its way, since the machine answers for another trial next. */
    void pause() {
        awaited.forEach(point -> await(point.sample()));
        atPause = fresh().map(paused::takenFrom).orElse(null);
    }

    void resume() {
        fresh().ifPresent(now -> paused = PausedGrowth.upTo(requireNonNull(atPause), now));
        atPause = null;
    }

    /** Asks for a point of the series, and gives the figures of the latest one that has been answered. */
    Map<String, Double> tick(double second, boolean measuring) {
        while (!awaited.isEmpty() && awaited.getFirst().sample().isDone()) {
            take(awaited.removeFirst());
        }
        awaited.add(new Point(second, measuring, ask()));
        return latest;
    }

    /** Rates and mean gauges from the window's opening to the last tick. */
    Map<String, Double> window() {
        announced.forEach(this::await);
        Optional<Sample> first = await(requireNonNull(opening));
        Optional<Sample> last = Optional.ofNullable(awaited.peekLast()).flatMap(point -> await(point.sample()));
        takeAll();
        Map<String, Double> figures = new TreeMap<>();
        if (first.isPresent() && last.isPresent()) {
            figures.putAll(last.get().since(first.get()));
            figures.putAll(gauges.means());
        }
        return figures;
    }

    /** With a point for each tick. */
    Series series() {
        takeAll();
        return series.toSeries(0);
    }

    private void takeAll() {
        while (!awaited.isEmpty()) {
            take(awaited.removeFirst());
        }
    }

    private void take(Point point) {
        Sample now = point.sample().exceptionally(failure -> null).getNow(null);
        latest = now == null ? Map.of() : now.since(previous);
        series.add(point.second(), latest);
        if (now != null) {
            previous = now;
            if (point.measuring()) {
                gauges.add(now);
            }
        }
    }

    /** For the trial's present moment. */
    private CompletableFuture<Sample> ask() {
        if (atPause != null) {
            return CompletableFuture.completedFuture(atPause);
        }
        long elapsed = state.elapsed();
        long moment = elapsed == 0 ? ticker.now() : state.startedAt() + elapsed;
        PausedGrowth soFar = paused;
        return aside(() -> soFar.takenFrom(read(moment, elapsed)));
    }

    /** While the clock stands, there is time to wait for a sample that is not interpolated. */
    private Optional<Sample> fresh() {
        return await(aside(() -> read(ticker.now() + PATIENCE.toNanos(), state.elapsed())));
    }

    private <T> Optional<T> await(CompletableFuture<T> answer) {
        try {
            if (state.abortReason().isEmpty()) {
                return Optional.of(answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
            }
        } catch (ExecutionException | TimeoutException e) {
            state.abort("the server's machine could not be sampled");
        } catch (InterruptedException e) {
            state.interrupt();
        }
        return Optional.empty();
    }

    private Sample read(long moment, long elapsed) throws InterruptedException {
        long asked = ticker.now();
        ServerMachine.Answer answer = machine.at(there(moment));
        note(asked, answer.now());
        return new Sample(answer.reading(), elapsed);
    }

    private synchronized void note(long asked, long answeredThere) {
        long roundTrip = ticker.now() - asked;
        exchanges.add(new Exchange(roundTrip, answeredThere - (asked + roundTrip / 2)));
        if (exchanges.size() > KEPT_EXCHANGES) {
            exchanges.removeFirst();
        }
    }

    private synchronized long there(long nanos) {
        return nanos
                + Collections.min(exchanges, Comparator.comparingLong(Exchange::roundTrip))
                        .offset();
    }

    private static <T> CompletableFuture<T> aside(Callable<T> question) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        Daemons.start("dbdyno-far-sample", () -> {
            try {
                answer.complete(question.call());
            } catch (Exception e) {
                answer.completeExceptionally(e);
            }
        });
        return answer;
    }
}
