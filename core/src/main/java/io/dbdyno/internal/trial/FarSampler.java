package io.dbdyno.internal.trial;

import static java.util.Objects.requireNonNull;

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
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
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
    private final Deque<Exchange> exchanges = new ArrayDeque<>();
    private final Deque<Point> awaited = new ArrayDeque<>();
    private final List<CompletableFuture<Long>> announced = new ArrayList<>();
    private final SeriesBuffer series = new SeriesBuffer();
    private final Map<String, DoubleSummaryStatistics> gauges = new TreeMap<>();

    private Sample previous;
    private Map<String, Double> latest = Map.of();
    private @Nullable CompletableFuture<Sample> opening;

    /** For just before the users start. */
    FarSampler(ServerMachine machine) throws InterruptedException {
        this.machine = machine;
        for (int exchange = 0; exchange < FIRST_EXCHANGES; exchange++) {
            long asked = System.nanoTime();
            note(asked, machine.now());
        }
        machine.expectEdge(there(System.nanoTime()));
        previous = read(System.nanoTime());
    }

    void expectEdge(long nanos) {
        announced.add(aside(() -> {
            machine.expectEdge(there(nanos));
            return nanos;
        }));
    }

    void windowOpened(long nanos) {
        opening = aside(() -> read(nanos));
    }

    /** Asks for a point of the series, and gives the figures of the latest one that has been answered. */
    Map<String, Double> tick(double second, long nanos, boolean measuring) {
        while (!awaited.isEmpty() && awaited.getFirst().sample().isDone()) {
            take(awaited.removeFirst());
        }
        awaited.add(new Point(second, measuring, aside(() -> read(nanos))));
        return latest;
    }

    /** Rates and mean gauges from the window's opening to the last tick. */
    Map<String, Double> window() throws InterruptedException, ExecutionException, TimeoutException {
        Sample last = awaited.getLast().sample().get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        Sample first = requireNonNull(opening).get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        for (CompletableFuture<Long> edge : announced) {
            edge.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
        takeAll();
        Map<String, Double> figures = new TreeMap<>(last.since(first));
        gauges.forEach((name, gauge) -> figures.put(name, gauge.getAverage()));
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
                now.reading()
                        .gauges()
                        .forEach((name, value) -> gauges.computeIfAbsent(name, absent -> new DoubleSummaryStatistics())
                                .accept(value));
            }
        }
    }

    private Sample read(long nanos) throws InterruptedException {
        long asked = System.nanoTime();
        ServerMachine.Answer answer = machine.at(there(nanos));
        note(asked, answer.now());
        return new Sample(answer.reading(), nanos);
    }

    private synchronized void note(long asked, long answeredThere) {
        long roundTrip = System.nanoTime() - asked;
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
        Thread thread = new Thread(
                () -> {
                    try {
                        answer.complete(question.call());
                    } catch (Exception e) {
                        answer.completeExceptionally(e);
                    }
                },
                "dbdyno-far-sample");
        thread.setDaemon(true);
        thread.start();
        return answer;
    }
}
