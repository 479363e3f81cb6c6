package io.dbdyno.internal.experiment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.dbdyno.internal.context.Event;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The live figures, as Micrometer meters. They follow the ticks, so they cost the users nothing. */
final class LiveMeters implements Consumer<Event>, AutoCloseable {
    private final MeterRegistry registry;
    private final Counter transactions;
    private final Counter errors;
    private final List<Gauge> gauges;
    private final Map<String, Gauge> sampled = new ConcurrentHashMap<>();
    private final MultiGauge trial;
    private final Map<String, Integer> numbers = new ConcurrentHashMap<>();
    private volatile @Nullable String turn;
    private volatile Event.@Nullable Tick latest;

    LiveMeters(MeterRegistry registry) {
        this.registry = registry;
        transactions = Counter.builder("dbdyno.transactions")
                .description("Transactions completed, ramp-up included")
                .register(registry);
        errors = Counter.builder("dbdyno.errors")
                .description("Errors, retried ones included")
                .register(registry);
        trial = MultiGauge.builder("dbdyno.trial")
                .description("The number of the running trial, from 1")
                .register(registry);
        gauges = List.of(
                gauge("dbdyno.tps", "Transactions in the last second", Event.Tick::tps),
                gauge(
                        "dbdyno.latency.p99",
                        "99th percentile of the last second, in milliseconds",
                        tick -> requireNonNullElse(tick.p99(), Double.NaN)),
                gauge(
                        "dbdyno.measuring",
                        "1 in the measurement window, 0 in ramp-up",
                        tick -> tick.measuring() ? 1 : 0));
    }

    private Gauge gauge(String name, String description, ToDoubleFunction<Event.Tick> figure) {
        return Gauge.builder(name, () -> {
                    Event.Tick tick = latest;
                    return tick == null ? Double.NaN : figure.applyAsDouble(tick);
                })
                .description(description)
                .register(registry);
    }

    private Gauge sampledGauge(String figure) {
        return gauge(
                "dbdyno." + figure.replaceAll("(?=[A-Z])", ".").toLowerCase(Locale.ROOT),
                "The latest sample of " + figure + "; a counter is given per second",
                tick -> tick.figures().getOrDefault(figure, Double.NaN));
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.Tick tick) {
            latest = tick;
            Optional.ofNullable(turn).filter(numbers::containsKey).ifPresent(this::show);
            transactions.increment((double) tick.transactions());
            errors.increment((double) tick.errors());
            // The names without a dot are the users' own figures, which have their meters above.
            tick.figures().keySet().stream()
                    .filter(name -> name.contains("."))
                    .forEach(name -> sampled.computeIfAbsent(name, this::sampledGauge));
        } else if (event instanceof Event.TrialStarted started) {
            numbers.put(started.variant(), started.number());
            show(started.variant());
        } else if (event instanceof Event.Turn next) {
            // The gauges still hold the last tick, so the name changes with the next.
            turn = next.variant();
        } else if (event instanceof Event.TrialEnded) {
            latest = null;
        }
    }

    private void show(String variant) {
        trial.register(
                List.of(MultiGauge.Row.of(Tags.of("variant", variant), requireNonNull(numbers.get(variant)))), true);
    }

    /** Removes the meters, whose gauges a later experiment on the same registry could not otherwise replace. */
    @Override
    public void close() {
        registry.remove(transactions);
        registry.remove(errors);
        gauges.forEach(registry::remove);
        sampled.values().forEach(registry::remove);
        trial.register(List.of());
    }
}
