package io.dbdyno.internal.key;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The keys of every variant. Workloads and targets declare their own. */
public final class Keys {
    public static final Key<String> WORKLOAD =
            Key.text("workload.name", "the workload").orElse("tprocc");
    public static final Key<String> TARGET =
            Key.text("target.kind", "where the database is").orElse("embedded");
    public static final Key<Integer> USERS = Key.integer(
                    "users", 1, 1_000_000, "virtual users; a list makes one variant of each")
            .orElse(2);
    public static final Key<Duration> RAMPUP = Key.duration("rampup", "time that a trial runs before it is measured")
            .orElse(Duration.ofSeconds(10));
    public static final Key<Duration> DURATION =
            Key.duration("duration", "measured time of a trial").orElse(Duration.ofSeconds(20));
    public static final Key<Long> SEED = Key.longInteger(
                    "seed",
                    Long.MIN_VALUE,
                    Long.MAX_VALUE,
                    "decides the data, the users' inputs and the order of trials")
            .orElse(1L);
    public static final Key<Integer> LOADERS =
            Key.integer("loaders", 1, 256, "connections that load in parallel; by default one per CPU, up to 8");
    public static final Key<Boolean> SAMPLING = Key.flag(
                    "sampling", "read the host's and the server's figures once a second")
            .orElse(true);
    public static final Key<String> SERVER =
            Key.text("server", "options of a managed server").section();

    public static final Key<Double> PRICE = Key.number(
            "target.price-per-hour", 1e-6, 1e6, "what the server costs, in dollars; gives the perDollarHour metric");

    public static final Key<Duration> IDLE =
            Key.duration("idle", "time that the server is left alone before the ramp-up");

    public static final Key<String> GROUP =
            Key.text("group", "variants are compared only within their group, and groups run one after the other");
    public static final Key<Boolean> IO_BOUND = Key.flag(
            "io-bound", "warn unless the server reads from disk; implied by a buffer pool under 100% of the data");
    public static final Key<Double> SCALED =
            Key.number("scaled", 1e-9, 1, "marks a profile that --scale has shrunk by this factor");

    /** Holds a managed database that stays up, in the variants that run on it. */
    public static final Key<String> RUNNING =
            Key.text("target.running", "a server that a program has started; only a program can set it");

    public static final List<Key<?>> ALL = Stream.concat(
                    Stream.<Key<?>>of(
                            WORKLOAD, TARGET, USERS, IDLE, RAMPUP, DURATION, SEED, LOADERS, SAMPLING, SERVER, PRICE,
                            GROUP, IO_BOUND, SCALED),
                    Stream.concat(ShapeKeys.ALL.stream(), PublishedKeys.ALL.stream()))
            .toList();

    private Keys() {}

    public static int loaders(Settings settings) {
        return settings.find(LOADERS).orElse(Math.min(8, Runtime.getRuntime().availableProcessors()));
    }

    /** Empty for a variant that is in none. */
    public static String group(Settings settings) {
        return settings.find(GROUP).orElse("");
    }
}
