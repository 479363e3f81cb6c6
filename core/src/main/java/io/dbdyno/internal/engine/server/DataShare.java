package io.dbdyno.internal.engine.server;

import io.dbdyno.internal.Services;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.engine.Catalog;
import io.dbdyno.internal.engine.OptionName;
import io.dbdyno.internal.engine.OptionValues;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.ServerOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Server options that are given as a share of the loaded data, such as {@code 50%} for the cache of pages. */
public final class DataShare {
    private static final Pattern SHARE = Pattern.compile("(\\d{1,5}(?:\\.\\d{1,5})?) ?%");
    private static final Pattern SIZE_OPTION = Pattern.compile(".*_(size|buffers)");
    private static final double MEGABYTE = 1 << 20;

    /** Below this a server may not start, or runs out of pages. */
    private static final long LEAST_MEGABYTES = 16;

    private DataShare() {}

    /** The same options, with a size for each share. */
    public static ServerOptions resolve(ServerOptions options, long dataBytes) {
        Map<String, List<String>> resolved = new LinkedHashMap<>();
        options.values()
                .forEach((name, values) -> resolved.put(
                        name,
                        values.stream()
                                .map(value -> share(name, value)
                                        .map(share -> size(share, dataBytes))
                                        .orElse(value))
                                .toList()));
        return new ServerOptions(resolved);
    }

    /** What each share comes to, in a sentence. */
    public static List<String> explain(ServerOptions options, long dataBytes) {
        List<String> sentences = new ArrayList<>();
        options.values()
                .forEach((name, values) -> values.forEach(value -> share(name, value)
                        .ifPresent(
                                share -> sentences.add("server." + name + "=" + value + " is " + size(share, dataBytes)
                                        + (share * dataBytes < LEAST_MEGABYTES * MEGABYTE
                                                ? ", the least that a share gives"
                                                : "")
                                        + ": the loaded data is " + Units.bytes(dataBytes) + "."))));
        return sentences;
    }

    public static boolean isIn(ServerOptions options) {
        return !resolve(options, 0).equals(options);
    }

    /** Whether the cache of pages is meant to be too small for the data. */
    public static boolean holdsPart(ServerOptions options) {
        return options.only(DataShare::isPageCache).values().entrySet().stream()
                .flatMap(option -> option.getValue().stream().flatMap(value -> share(option.getKey(), value).stream()))
                .anyMatch(share -> share < 1);
    }

    /** The memory that the options ask for as a cache of pages; 0 if they leave it to the server. */
    public static long pageCacheBytes(ServerOptions options) {
        return options.valuesOf(DataShare::isPageCache)
                .flatMap(value -> OptionValues.number(value.replaceFirst("(?i)b$", "")).stream())
                .mapToLong(bytes -> (long) bytes.doubleValue())
                .reduce(0, (earlier, later) -> later);
    }

    /** The size of the database's tables and indexes, as its server gives it. */
    public static long measure(ServerDatabase database) {
        return database.ask(connection -> database.engine().catalog(connection).entries().stream()
                .mapToLong(Catalog.Entry::bytes)
                .sum());
    }

    private static boolean isPageCache(String name) {
        return Services.all(ServerKind.class).stream()
                .anyMatch(kind ->
                        kind.terms().cacheOption().equals(OptionName.of(name).bare()));
    }

    private static Optional<Double> share(String name, String value) {
        Matcher share = SHARE.matcher(value.strip());
        return share.matches()
                        && (SIZE_OPTION.matcher(OptionName.of(name).bare()).matches() || isPageCache(name))
                ? Optional.of(Double.parseDouble(share.group(1)) / 100)
                : Optional.empty();
    }

    private static String size(double share, long dataBytes) {
        return Math.max(LEAST_MEGABYTES, Math.round(share * dataBytes / MEGABYTE)) + "M";
    }
}
