package io.dbdyno.internal.trial;

import static java.util.stream.Collectors.toMap;

import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.model.Histograms;
import io.dbdyno.internal.model.Latency;
import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.model.Series;
import io.dbdyno.internal.trial.probe.Probe;
import io.dbdyno.internal.trial.probe.Sample;
import io.dbdyno.internal.trial.probe.SeriesBuffer;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Samples users, probes and server once a second, and passes the figures on as ticks and into the series. */
final class Sampler {
    private final Watch watch;
    private final List<Probe> probes;
    private final Optional<FarSampler> far;
    private final List<Tally> tallies;
    private final Consumer<Event> events;
    private final double totalSeconds;
    private final SeriesBuffer series = new SeriesBuffer();
    private final Histogram interval = Histograms.empty();
    private final Map<String, DoubleSummaryStatistics> gauges = new TreeMap<>();
    private List<Sample> previous = List.of();
    private Sample previousOfServer = new Sample(Reading.EMPTY, 0);
    private long origin;
    private long lastTick;

    Sampler(
            Watch watch,
            List<Probe> probes,
            Optional<FarSampler> far,
            List<Tally> tallies,
            Consumer<Event> events,
            Duration length) {
        this.watch = watch;
        this.probes = probes;
        this.far = far;
        this.tallies = tallies;
        this.events = events;
        this.totalSeconds = length.toMillis() / 1000.0;
    }

    void start() {
        previous = local();
        sampleServer(new HashMap<>());
        origin = System.nanoTime();
        lastTick = origin;
    }

    /** The probes of this machine, now. */
    List<Sample> local() {
        return probes.stream().map(Sample::of).toList();
    }

    /** Rates between two calls of {@link #local}. */
    static Map<String, Double> between(List<Sample> earlier, List<Sample> later) {
        Map<String, Double> figures = new TreeMap<>();
        for (int i = 0; i < later.size(); i++) {
            figures.putAll(later.get(i).since(earlier.get(i)));
        }
        return figures;
    }

    void tick(boolean measuring) {
        Map<String, Double> figures = new HashMap<>();
        Event.Tick tick = drainUsers(measuring, figures);
        List<Sample> now = local();
        figures.putAll(between(previous, now));
        previous = now;
        sampleServer(figures);
        if (measuring) {
            Stream.concat(now.stream(), Stream.of(previousOfServer))
                    .forEach(sample -> sample.reading()
                            .gauges()
                            .forEach((name, value) -> gauges.computeIfAbsent(
                                            name, absent -> new DoubleSummaryStatistics())
                                    .accept(value)));
        }
        publish(tick, figures, lastTick);
    }

    /** The last sample of a window, whose edge has already read the probes. */
    void edge(boolean measuring, List<Sample> now, Sample server, long end) {
        Map<String, Double> figures = new HashMap<>(between(previous, now));
        figures.putAll(server.since(previousOfServer));
        previous = now;
        previousOfServer = server;
        Event.Tick tick = drainUsers(measuring, figures, server.nanos());
        publish(tick, figures, end);
    }

    /** The server's machine, where that is another one. */
    Optional<FarSampler> far() {
        return far;
    }

    private void publish(Event.Tick tick, Map<String, Double> figures, long nanos) {
        series.add(tick.second(), figures);
        far.ifPresent(machine -> figures.putAll(machine.tick(tick.second(), nanos, tick.measuring())));
        events.accept(tick.with(figures));
    }

    private Event.Tick drainUsers(boolean measuring, Map<String, Double> figures) {
        return drainUsers(measuring, figures, System.nanoTime());
    }

    private Event.Tick drainUsers(boolean measuring, Map<String, Double> figures, long now) {
        double seconds = Math.max(1, now - lastTick) / 1e9;
        lastTick = now;
        interval.reset();
        long errors = tallies.stream().mapToLong(tally -> tally.drain(interval)).sum();
        double tps = interval.getTotalCount() / seconds;
        figures.put("tps", tps);
        figures.put("errors", errors / seconds);
        Latency latency = Latency.of(interval);
        if (latency != null) {
            figures.putAll(Map.of("p50", latency.p50(), "p99", latency.p99(), "max", latency.max()));
        }
        return new Event.Tick(
                (now - origin) / 1e9,
                totalSeconds,
                measuring,
                interval.getTotalCount(),
                errors,
                tps,
                latency == null ? null : latency.p99());
    }

    private void sampleServer(Map<String, Double> figures) {
        watch.sample().ifPresent(now -> {
            figures.putAll(now.since(previousOfServer));
            previousOfServer = now;
        });
    }

    /** Each gauge's mean over the measurement window. */
    Map<String, Double> meanGauges() {
        return gauges.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, gauge -> gauge.getValue().getAverage()));
    }

    Series series(Duration rampup) {
        Series own = series.toSeries(rampup.toMillis() / 1000.0);
        Map<String, List<@Nullable Double>> columns = new TreeMap<>(own.columns());
        far.ifPresent(machine -> columns.putAll(machine.series().columns()));
        return new Series(own.rampupSeconds(), own.seconds(), columns);
    }
}
