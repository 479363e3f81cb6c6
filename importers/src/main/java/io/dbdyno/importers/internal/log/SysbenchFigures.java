package io.dbdyno.importers.internal.log;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.key.ShapeKeys;
import io.dbdyno.internal.model.Metrics;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Works out a run's metrics from its whole reports. */
final class SysbenchFigures {
    private static final Map<String, Double> RANKS =
            new TreeMap<>(Map.of("p50", 50.0, "p90", 90.0, "p95", 95.0, "p99", 99.0, "p999", 99.9));

    /** Threads take a moment to end, and one that waits for an arrival takes longer. */
    private static final double ENDING_SECONDS = 0.25;

    private SysbenchFigures() {}

    static double sum(List<SysbenchReport> reports, String label) {
        return reports.stream().mapToDouble(report -> report.get(label)).sum();
    }

    static void fill(LoggedRun run, List<SysbenchReport> reports, SortedMap<Double, Long> histogram) {
        SysbenchReport last = reports.get(reports.size() - 1);
        double transactions = sum(reports, "transactions");
        double queries = sum(reports, "total");
        run.users = run.users > 0 ? run.users : (int) Math.min(Math.round(last.threads()), 1_000_000);
        if (transactions == 0 || queries == 0 || run.users == 0) {
            run.flag(
                    last.line,
                    run.users == 0
                            ? "nothing says how many threads gave this report."
                            : "sysbench completed no transaction.");
            return;
        }
        if (last.threads() > 0 && Math.abs(last.threads() / run.users - 1) > 0.1) {
            run.flag(
                    last.line,
                    "this report is of about " + Math.round(last.threads()) + " threads and not of " + run.users
                            + ", so the lines of two runs are mixed.");
        }
        double covered = reports.stream().mapToDouble(SysbenchReport::seconds).sum();
        double added = sum(reports, "total time");
        run.seconds =
                Math.abs(added - covered) < Math.abs(last.get("total time") - covered) ? added : last.get("total time");
        run.transactions = (long) transactions;
        boolean one = reports.size() == 1;
        double qps = one ? last.rate("queries") : queries / run.seconds;
        run.metrics.put(Metrics.TPS.name(), rounded(one ? last.rate("transactions") : transactions / run.seconds));
        run.metrics.put(Metrics.QPS.name(), rounded(qps));
        for (String kind : List.of("read", "write", "other")) {
            run.metrics.put(kind + "Qps", rounded(qps * sum(reports, kind) / queries));
        }
        if (run.settings.get(ShapeKeys.RATE.name()) instanceof Double rate) {
            run.metrics.put(Metrics.ASKED_TPS.name(), rate);
        }
        latency(run, reports, histogram);
        doubts(run, reports);
    }

    private static void latency(LoggedRun run, List<SysbenchReport> reports, SortedMap<Double, Long> histogram) {
        List<SysbenchReport> busy = reports.stream()
                .filter(report -> report.get("transactions") > 0)
                .toList();
        double count = sum(reports, "transactions");
        double min =
                busy.stream().mapToDouble(report -> report.get("min")).min().orElse(0);
        double max =
                busy.stream().mapToDouble(report -> report.get("max")).max().orElse(0);
        Map<String, Double> millis = new TreeMap<>();
        // The percentiles of several checkpoints do not add up, but their histograms do.
        if (histogram.values().stream().mapToDouble(each -> each).sum() == count && min <= max) {
            RANKS.forEach((name, rank) ->
                    millis.put(name, Math.max(min, Math.min(max, at(histogram, Math.round(count * rank / 100))))));
        }
        if (reports.size() == 1) {
            millis.putAll(reports.get(0).percentiles());
        }
        millis.put(Metrics.MIN_LATENCY.name(), min);
        millis.put(
                Metrics.MEAN_LATENCY.name(),
                rounded(busy.stream()
                                .mapToDouble(report -> report.get("avg") * report.get("transactions"))
                                .sum()
                        / count));
        millis.put(Metrics.MAX_LATENCY.name(), max);
        // Some builds print 0.00 for a percentile that they did not measure.
        millis.values().removeIf(value -> value <= 0);
        run.metrics.putAll(millis);
        double arrival = 3 / run.metrics.getOrDefault(Metrics.ASKED_TPS.name(), Double.POSITIVE_INFINITY);
        run.overrun = Math.min(ENDING_SECONDS + arrival + max / 1000, run.seconds / 4);
    }

    private static double at(SortedMap<Double, Long> histogram, long rank) {
        long seen = 0;
        for (Map.Entry<Double, Long> bucket : histogram.entrySet()) {
            seen += bucket.getValue();
            if (seen >= rank) {
                return bucket.getKey();
            }
        }
        return histogram.lastKey();
    }

    private static void doubts(LoggedRun run, List<SysbenchReport> reports) {
        long ignored = (long) sum(reports, "ignored errors");
        if (ignored > 0) {
            run.errors.put("ignored", ignored);
        }
        long reconnects = (long) sum(reports, "reconnects");
        if (reconnects > 0) {
            run.warn(
                    "reconnects",
                    "sysbench made " + Units.count(reconnects, "new connection") + " in the run at " + run.place()
                            + ". Unless --reconnect asked for that, the server or the network failed: leave the run out.");
        }
        double tps = run.metrics.getOrDefault(Metrics.TPS.name(), 0.0);
        double counted = sum(reports, "transactions");
        boolean rateFits = Math.abs(tps * run.seconds - counted) <= 0.01 * (counted + run.seconds) + 0.05 * tps;
        if (!rateFits
                || sum(reports, "read") + sum(reports, "write") + sum(reports, "other") != sum(reports, "total")) {
            run.warn(
                    "log-damaged",
                    "The counts, the rate and the time of the run at " + run.place()
                            + " do not fit together. Its figures are as printed: check that the log was not edited.");
        }
    }

    /** As sysbench prints them. */
    private static double rounded(double value) {
        return Math.rint(value * 100) / 100;
    }
}
