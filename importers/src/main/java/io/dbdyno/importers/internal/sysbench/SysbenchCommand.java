package io.dbdyno.importers.internal.sysbench;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.key.ShapeKeys;
import io.dbdyno.internal.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One command of sysbench, as a profile's keys.
 *
 * @param keys by dotted name, without the users
 */
record SysbenchCommand(String where, boolean measures, int threads, Map<String, Object> keys) {
    private static final Key<Long> COUNT = Key.longInteger("count", 0, Long.MAX_VALUE, "");
    private static final Key<Integer> SECONDS = Key.integer("seconds", 0, Integer.MAX_VALUE, "");
    private static final String WORKLOAD = "workload.";
    private static final String WORKLOADS = "oltp_\\w+|select_random_\\w+|bulk_insert";
    private static final String ONLY_IN_1_1 = "warmup-time|thread-init-timeout|luajit-cmd|rand-zipfian-exp|reconnect"
            + "|create-table-options|mysql-ssl-(ca|cert|key)|pgsql-sslmode";
    private static final String NOT_IN_1_1 = "test|num-threads|max-time|max-requests|tx-rate|rand-spec-.*";
    private static final long UNREACHED_EVENTS_PER_SECOND = 1_000_000;

    /** Whether the commands' spelling shows sysbench 1.1. */
    static boolean areLatest(List<Flags> commands) {
        return commands.stream().anyMatch(flags -> flags.hasAny(ONLY_IN_1_1))
                && commands.stream().noneMatch(flags -> flags.hasAny(NOT_IN_1_1));
    }

    /** Absent for a command that neither loads nor measures. */
    static Optional<SysbenchCommand> of(Flags flags, boolean latest) {
        List<String> words = new ArrayList<>(flags.positional);
        flags.take("test").ifPresent(test -> words.add(0, test));
        String command = words.isEmpty() ? "help" : words.get(words.size() - 1);
        if (command.matches("cleanup|help|version")) {
            return Optional.empty();
        }
        if (command.matches("prewarm|warmup")) {
            flags.warn("'" + command + "' has no counterpart. Set 'rampup' long enough to fill the cache.");
            return Optional.empty();
        }
        if (words.size() != 2 || !command.matches("run|prepare")) {
            throw flags.error(
                    "expected a script, options written as --name=value, and 'run' or 'prepare'.",
                    "Write it like: sysbench oltp_read_write --threads=16 run");
        }
        String path = words.get(0);
        String script = path.substring(path.lastIndexOf('/') + 1).replaceFirst("\\.lua$", "");
        // parallel_prepare loads when it is told to run. The common scripts hold the tables, and no transaction.
        boolean measures = command.equals("run") && !script.equals("parallel_prepare");
        if (measures && script.matches("(oltp_)?common")) {
            throw flags.error(script + " can only prepare the tables.", "Run a script such as oltp_read_write.");
        }
        script = script.equals("oltp_common") ? "oltp_read_write" : script;
        boolean old = OldSpellings.isOld(script, flags);
        // 1.0 has the old scripts too, under its own defaults.
        boolean oldLimits = old && !path.contains("oltp_legacy") && !flags.hasAny("threads|time|events|rate");
        OldSpellings.renameLimits(flags);
        WorkloadKind kind = workload(old ? OldSpellings.rewrite(script, path.equals("oltp"), flags) : script, flags);
        Map<String, Object> keys = workloadKeys(kind, latest, flags);
        int threads = flags.take("threads", Keys.USERS).orElse(1);
        if (measures) {
            keys.putAll(timing(oldLimits, flags));
        }
        keys.putAll(ConnectionFlags.target(flags));
        finish(kind, flags);
        return Optional.of(new SysbenchCommand(flags.where, measures, threads, keys));
    }

    /** Refuses sysbench-tpcc, before anything else in its command is found fault with. */
    static void refuseTpcc(String where, List<String> words) {
        if (words.stream().anyMatch(word -> word.matches("(?s)(--test=|(?!-))(.*/)?tpcc(\\.lua)?"))) {
            throw new BadInputException(
                    where + ": this runs sysbench-tpcc, whose tables and transactions dbdyno does not have."
                            + "\nUse dbdyno's own tpcc workload, which loads its own data: run --workload tpcc --warehouses N,"
                            + " where N is --scale times --tables.");
        }
    }

    private static WorkloadKind workload(String script, Flags flags) {
        List<WorkloadKind> known = WorkloadKind.all().stream()
                .filter(kind -> kind.name().matches(WORKLOADS))
                .toList();
        return known.stream()
                .filter(kind -> Names.plain(kind.name()).equals(Names.plain(script)))
                .findFirst()
                .orElseThrow(() -> flags.error(
                        "the script is none of sysbench's database workloads, and dbdyno runs no Lua.",
                        "Write yours as an SQL workload, or use one of: "
                                + known.stream().map(WorkloadKind::name).collect(Collectors.joining(", ")) + "."));
    }

    private static Map<String, Object> workloadKeys(WorkloadKind kind, boolean latest, Flags flags) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put(Keys.WORKLOAD.name(), kind.name());
        for (Key<?> key : kind.keys()) {
            put(key, key.name().substring(WORKLOAD.length()), flags, keys);
            if (latest
                    && key.name().equals(WORKLOAD + "rand-type")
                    && keys.putIfAbsent(key.name(), "uniform") == null) {
                flags.warn(
                        "The options are those of sysbench 1.1, so rand-type is its default, uniform. That of 1.0 is special.");
            }
        }
        if (kind.name().equals("bulk_insert")) {
            flags.passOver("rand-(type|spec-.*|pareto-h|zipfian-exp)|db-ps-mode", "bulk_insert does not use that.");
        }
        return keys;
    }

    private static <T> void put(Key<T> key, String flag, Flags flags, Map<String, Object> keys) {
        flags.take(flag, key).ifPresent(value -> keys.put(key.name(), key.print(value)));
    }

    private static Map<String, Object> timing(boolean oldLimits, Flags flags) {
        int time = flags.take("time", SECONDS).orElse(oldLimits ? 0 : 10);
        Optional<Long> given = flags.take("events", COUNT);
        long events = given.orElse(oldLimits ? 10_000L : 0);
        if (time == 0 || (events > 0 && events < time * UNREACHED_EVENTS_PER_SECOND)) {
            throw flags.error(
                    (events == 0
                                    ? "the run never ends"
                                    : "the run ends after " + events + " events"
                                            + (given.isEmpty() ? ", the default of sysbench 0.4 and 0.5" : ""))
                            + ", and dbdyno measures for a set time.",
                    oldLimits
                            ? "Give --max-time=SECONDS and --max-requests=0."
                            : "Give --time=SECONDS and --events=0.");
        }
        if (events > 0) {
            flags.warn("The limit of " + events + " events is left out, as the time ends first.");
        }
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put(Keys.RAMPUP.name(), flags.take("warmup-time", SECONDS).orElse(0) + "s");
        keys.put(Keys.DURATION.name(), time + "s");
        flags.take("rate", COUNT).filter(rate -> rate > 0).ifPresent(rate -> {
            keys.put(ShapeKeys.RATE.name(), rate);
            keys.put(ShapeKeys.ARRIVALS.name(), ShapeKeys.ARRIVALS.print(ShapeKeys.Gaps.POISSON));
        });
        flags.take("rand-seed", Keys.SEED)
                .filter(seed -> seed != 0)
                .ifPresent(seed -> keys.put(Keys.SEED.name(), seed));
        return keys;
    }

    private static void finish(WorkloadKind kind, Flags flags) {
        // A run has taken these, and they mean nothing to 'prepare'.
        List.of("time", "events", "rate", "warmup-time", "rand-seed").forEach(flags::take);
        flags.passOver(
                "report-interval|report-checkpoints|percentile|histogram|verbosity|(db-|mysql-)?debug|forced-shutdown"
                        + "|thread-stack-size|thread-init-timeout|luajit-cmd|rand-init|init-rng",
                "That steers sysbench's own process or its report; dbdyno keeps every second and every percentile.");
        flags.passOver(
                "mysql-ignore-errors|mysql-ignore-duplicates",
                "dbdyno retries and counts conflicts, and any other error makes the trial invalid.");
        for (String name : List.of("validate", "mysql-dry-run", "reconnect")) {
            flags.refuseUnless(name, "off|false|0");
        }
        for (String name :
                List.of("create-table-options", "mysql-create-options", "mysql-table-options", "pgsql-variant")) {
            flags.refuseUnless(name, "");
        }
        if (!flags.names().isEmpty()) {
            String name = flags.names().get(0);
            List<String> known = Stream.concat(
                            kind.keys().stream().map(key -> key.name().substring(WORKLOAD.length())),
                            Stream.of(
                                    "threads",
                                    "time",
                                    "rate",
                                    "warmup-time",
                                    "mysql-host",
                                    "mysql-port",
                                    "mysql-user",
                                    "mysql-password",
                                    "mysql-db"))
                    .toList();
            throw flags.error(
                    kind.name() + " has no option --" + name + ".",
                    name.matches("json|engine|server-version")
                            ? "Put it before the '--'."
                            : "The nearest is --" + Names.nearest(name, known).orElseThrow() + ".");
        }
    }
}
