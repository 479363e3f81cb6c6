package io.dbdyno.internal.plan;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.engine.OptionName;
import io.dbdyno.internal.engine.OptionValues;
import io.dbdyno.internal.key.Entry;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.key.ShapeKeys;
import io.dbdyno.internal.workload.WorkloadKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Shrinks a profile's data, memory, users and times, so that a plan for a large server can be tried on a laptop. */
public final class Shrinking {
    private static final long MEGABYTE = 1L << 20;
    private static final Duration SHORTEST_WINDOW = Duration.ofSeconds(1);

    /** Options that hold memory or disk in proportion to the data, with the least that a server runs well on. */
    private static final Map<String, Long> LEAST_BYTES = Map.of(
            "innodb_buffer_pool_size", 32 * MEGABYTE,
            "innodb_log_file_size", 64 * MEGABYTE,
            "innodb_redo_log_capacity", 64 * MEGABYTE,
            "innodb_log_buffer_size", 16 * MEGABYTE,
            "key_buffer_size", 16 * MEGABYTE,
            "aria_pagecache_buffer_size", 16 * MEGABYTE,
            "shared_buffers", 32 * MEGABYTE,
            "effective_cache_size", 32 * MEGABYTE,
            "min_wal_size", 64 * MEGABYTE,
            "max_wal_size", 64 * MEGABYTE);

    private final double factor;
    private final String origin;
    private final Map<String, UnaryOperator<String>> rules = new HashMap<>();

    private Shrinking(double factor, String origin) {
        this.factor = factor;
        this.origin = origin;
        WorkloadKind.all()
                .forEach(kind ->
                        kind.sizeKeys().forEach((key, least) -> rules.put(key, text -> amount(text, factor, least))));
        // In proportion, every sweep would end up as one user.
        Stream.of(Keys.USERS, ShapeKeys.CONNECTIONS, ShapeKeys.RATE)
                .forEach(key -> rules.put(key.name(), text -> amount(text, Math.sqrt(factor), 1)));
        // The files themselves soon reach their least size.
        rules.put("server.innodb-log-files-in-group", text -> amount(text, Math.sqrt(factor), 2));
        rules.put(Keys.IDLE.name(), text -> time(text, Duration.ZERO));
        rules.put(Keys.RAMPUP.name(), text -> time(text, Duration.ZERO));
        rules.put(Keys.DURATION.name(), text -> time(text, SHORTEST_WINDOW));
        rules.put(Keys.SCALED.name(), text -> amount(text, factor, 1e-9));
    }

    /** The result says that it was scaled, and holds the values that were run. */
    public static Profile apply(Profile profile, String factor, String origin) {
        try {
            double parsed = Keys.SCALED.parse(factor);
            return parsed == 1 ? profile : profile.each(new Shrinking(parsed, origin)::shrink);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    origin + " cannot be '" + factor + "'.\nGive a number above 0 and up to 1, such as 0.01.", e);
        }
    }

    private Part shrink(Part part) {
        Map<String, Entry> entries = new LinkedHashMap<>(part.entries());
        Map<String, Entry> vary = new LinkedHashMap<>(part.vary());
        Map.of(
                        Keys.RAMPUP.name(),
                        defaultOf(Keys.RAMPUP),
                        Keys.DURATION.name(),
                        defaultOf(Keys.DURATION),
                        Keys.SCALED.name(),
                        "1")
                .forEach((name, text) ->
                        entries.putIfAbsent(name, new Entry(name, List.of(text), Entry.Source.FILE, origin)));
        entries.replaceAll(this::shrink);
        vary.replaceAll(this::shrink);
        return new Part(part.name(), part.named(), entries, vary);
    }

    private Entry shrink(String name, Entry entry) {
        String option = Keys.SERVER.name() + ".";
        String own = Names.plain(EngineOptions.on(entry, () -> EngineOptions.scope(entry))
                .orElseThrow()
                .name());
        Long least = own.startsWith(option)
                ? LEAST_BYTES.get(OptionName.of(own.substring(option.length())).bare())
                : null;
        UnaryOperator<String> rule = least != null ? text -> size(text, least) : rules.get(name);
        if (rule == null) {
            return entry;
        }
        try {
            return new Entry(
                    entry.name(),
                    entry.asList().stream().map(rule).distinct().toList(),
                    entry.source(),
                    entry.origin());
        } catch (IllegalArgumentException e) {
            // The planner refuses it, with its line and what it should be.
            return entry;
        }
    }

    /** It is rounded to a whole number if the least is one. What is below the least already stays as it is. */
    private static String amount(String text, double by, double least) {
        BigDecimal given = new BigDecimal(text.strip());
        double scaled = Math.max(least, given.doubleValue() * by);
        if (given.doubleValue() <= least || !Double.isFinite(scaled)) {
            return text;
        }
        return least >= 1
                ? Long.toString(Math.round(scaled))
                : new BigDecimal(scaled, MathContext.DECIMAL32)
                        .stripTrailingZeros()
                        .toPlainString();
    }

    private String time(String text, Duration least) {
        long millis = Units.parseDuration(text).toMillis();
        return millis <= least.toMillis()
                ? text
                : Units.format(Duration.ofMillis(Math.max(least.toMillis(), Math.round(millis * factor))));
    }

    /** A share of the data shrinks with the data. */
    private String size(String text, long least) {
        boolean spelledOut = text.toUpperCase(Locale.ROOT).endsWith("B");
        double bytes = OptionValues.number(spelledOut ? text.substring(0, text.length() - 1) : text)
                .map(BigDecimal::doubleValue)
                .orElse(0.0);
        return bytes <= least
                ? text
                : (long) Math.max((double) least, bytes * factor) / MEGABYTE + (spelledOut ? "MB" : "M");
    }

    private static String defaultOf(Key<Duration> key) {
        return Units.format(key.fallback().orElseThrow());
    }
}
