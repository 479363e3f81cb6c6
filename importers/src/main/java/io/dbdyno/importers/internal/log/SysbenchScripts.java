package io.dbdyno.importers.internal.log;

import static java.util.stream.Collectors.joining;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.workload.WorkloadKind;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says which script a run had: from its echoed command, from its counts where they fit only one, or from the user. */
final class SysbenchScripts {
    private static final String QUERIES = "workload.queries";

    /** The statements of one transaction, with a script's default options. */
    private record Script(String name, int reads, int writes, int others) {
        int total() {
            return reads + writes + others;
        }

        /** Those of one statement look alike. */
        boolean isDistinct() {
            return total() > 1;
        }
    }

    private static final List<Script> SCRIPTS = List.of(
            new Script("oltp_read_write", 14, 4, 2),
            new Script("oltp_read_write", 14, 4, 0),
            new Script("oltp_read_only", 14, 0, 2),
            new Script("oltp_read_only", 14, 0, 0),
            new Script("oltp_write_only", 0, 4, 2),
            new Script("oltp_write_only", 0, 4, 0),
            new Script("oltp_point_select", 1, 0, 0),
            new Script("select_random_points", 1, 0, 0),
            new Script("select_random_ranges", 1, 0, 0),
            new Script("oltp_update_index", 0, 1, 0),
            new Script("oltp_update_non_index", 0, 1, 0),
            new Script("oltp_insert", 0, 1, 0),
            new Script("oltp_delete", 0, 1, 0),
            new Script("bulk_insert", 0, 0, 0));
    private static final Script OF_VERSION_0_4 = new Script("oltp_read_write", 14, 5, 2);
    private static final Pattern OPTION = Pattern.compile(
            "--(?:oltp-)?(tables|tables-count|table-size|range-size|rand-type|db-ps-mode|(?:mysql|pgsql)-(?:host|port|db))=['\"]?([\\w.:-]{1,80})['\"]?");

    private SysbenchScripts() {}

    /** Names each run that gave a result, or refuses. */
    static void name(List<SysbenchRun> runs, Optional<String> option) {
        Optional<String> given = option.map(SysbenchScripts::parse);
        runs.forEach(SysbenchScripts::readCommand);
        List<SysbenchRun> results =
                runs.stream().filter(run -> run.logged.hasResult()).toList();
        results.stream()
                .filter(run -> run.logged.workload.isEmpty())
                .forEach(run -> run.logged.workload = fitting(run)
                        .filter(script -> script.isDistinct() && 20 * slack(run) < count(run, "transactions"))
                        .map(Script::name)
                        .findFirst()
                        .orElse(""));
        boolean needed = results.stream().anyMatch(run -> run.logged.workload.isEmpty());
        for (SysbenchRun run : results) {
            if (run.logged.workload.isEmpty() || (!needed && given.isPresent())) {
                rename(run, given.orElseThrow(() -> unknown(run)));
            }
            describe(run);
        }
    }

    private static String parse(String option) {
        String name = option.replaceFirst("^.*[/\\\\]", "").replaceFirst("(?i)\\.lua$", "");
        Optional<String> ours = SCRIPTS.stream()
                .map(Script::name)
                .filter(script -> Names.plain(script).equals(Names.plain(name)))
                .findFirst();
        if (ours.isEmpty()
                && (!name.matches("[\\w.-]{1,80}")
                        || WorkloadKind.all().stream()
                                .anyMatch(kind -> Names.plain(kind.name()).equals(Names.plain(name))))) {
            throw new BadInputException(
                    "--workload cannot be '" + option + "' for a sysbench log.\n"
                            + "Name one of sysbench's scripts, or give another script a name that none of our workloads has, such as sysbench-tpcc.");
        }
        return ours.orElse(name);
    }

    private static void readCommand(SysbenchRun run) {
        LoggedRun logged = run.logged;
        for (String word : run.command.split(" ", -1)) {
            String script = word.replaceFirst("^--test=", "")
                    .replaceFirst("^[^-].*/", "")
                    .replaceFirst("\\.lua$", "");
            if (SCRIPTS.stream().anyMatch(known -> known.name().equals(script))) {
                logged.workload = script;
            }
            Matcher option = OPTION.matcher(word.replaceFirst("(?<=^--\\w{1,9})_(\\w{1,9})_", "-$1-")
                    .replaceFirst("(?<=^--[\\w-]{1,20})_", "-"));
            if (option.matches()) {
                String key = option.group(1).replace("tables-count", "tables");
                String value = option.group(2);
                if (key.contains("sql-")) {
                    logged.facts.put(
                            "server." + key.substring("mysql-".length()).replace("db", "database"), value);
                } else {
                    logged.settings.put("workload." + key, value.matches("\\d{1,9}") ? Integer.valueOf(value) : value);
                }
            }
        }
    }

    private static void rename(SysbenchRun run, String name) {
        List<Script> named =
                SCRIPTS.stream().filter(script -> script.name().equals(name)).toList();
        boolean other = !run.logged.workload.isEmpty() && !run.logged.workload.equals(name);
        if (named.stream()
                .anyMatch(script -> other
                        || (script.reads() == 0 && count(run, "read") > 0)
                        || (script.reads() > 0 && script.writes() == 0 && count(run, "write") > 0))) {
            throw new BadInputException(
                    run.logged.place() + ": this run is not one of " + name + ": it has " + mix(run) + ".\n"
                            + (other
                                    ? "Leave out --workload: it is one of " + run.logged.workload + "."
                                    : "Give its script with --workload, and import other scripts' logs apart."));
        }
        run.logged.workload = name;
    }

    /** Notes what keeps runs of one script but of different work apart. */
    private static void describe(SysbenchRun run) {
        LoggedRun logged = run.logged;
        Optional<Script> usual = fitting(run)
                .filter(script -> script.name().equals(logged.workload))
                .findFirst();
        if (usual.isEmpty() || usual.get().equals(OF_VERSION_0_4)) {
            double attempts = count(run, "transactions") + count(run, "ignored errors");
            logged.facts.put(
                    QUERIES,
                    Math.round(count(run, "total") / attempts) + " with " + Math.round(count(run, "read") / attempts)
                            + " reads");
            SCRIPTS.stream()
                    .filter(script -> script.name().equals(logged.workload) && script.total() > 0)
                    .findFirst()
                    .ifPresent(script -> logged.warn(
                            "other-work",
                            "A transaction here has " + mix(run) + ", and one of " + script.name() + " has "
                                    + script.reads() + ", " + script.writes() + " and " + script.others()
                                    + " by default. Compare it only with runs of the same options and version."));
        } else if (usual.get().isDistinct() && usual.get().others() == 0) {
            logged.settings.put("workload.skip-trx", true);
        }
    }

    /** The scripts that could have given the run's counts. A write that changes no row counts as another statement. */
    private static Stream<Script> fitting(SysbenchRun run) {
        double done = count(run, "transactions");
        double most = done + slack(run);
        double least = done - inFlight(run);
        boolean old = run.logged.facts.getOrDefault(LoggedRun.DRIVER, "").startsWith("sysbench 0.4");
        return Stream.concat(SCRIPTS.stream(), old ? Stream.of(OF_VERSION_0_4) : Stream.empty())
                .filter(script ->
                        count(run, "read") >= script.reads() * least && count(run, "read") <= script.reads() * most)
                .filter(script ->
                        count(run, "total") >= script.total() * least && count(run, "total") <= script.total() * most)
                .filter(script -> count(run, "write") <= script.writes() * most
                        && (!script.isDistinct() || count(run, "write") > (script.writes() - 1) * done));
    }

    /** The attempts whose statements may be counted although they are not. */
    private static double slack(SysbenchRun run) {
        return count(run, "ignored errors") + count(run, "reconnects") + inFlight(run);
    }

    private static double inFlight(SysbenchRun run) {
        boolean clean = run.logged.flaw == null
                && Units.format(Duration.ZERO).equals(run.logged.settings.get(Keys.RAMPUP.name()));
        return clean ? 0 : run.logged.users;
    }

    private static double count(SysbenchRun run, String label) {
        return SysbenchFigures.sum(run.reports, label);
    }

    private static String mix(SysbenchRun run) {
        double done = count(run, "transactions");
        return String.format(
                Locale.ROOT,
                "%.1f reads, %.1f writes and %.1f other statements",
                count(run, "read") / done,
                count(run, "write") / done,
                count(run, "other") / done);
    }

    private static BadInputException unknown(SysbenchRun run) {
        String fit = fitting(run).map(Script::name).distinct().collect(joining(", "));
        return new BadInputException(run.logged.place() + ": the log does not name its script, and " + mix(run)
                + " a transaction do not settle it.\nName it with --workload"
                + (fit.isEmpty() ? "." : ". These would fit: " + fit + "."));
    }
}
