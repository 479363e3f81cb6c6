package io.dbdyno.importers.internal.log;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One of sysbench's reports: the final one, or that of a checkpoint, which covers the time since the last. */
final class SysbenchReport {
    static final String NUMBER = "(\\d{1,15}(?:\\.\\d{1,9})?)";

    private static final Pattern FIGURE =
            Pattern.compile("^(read|write|other|total|transactions|queries|ignored errors|deadlocks|reconnects"
                    + "|total time|time elapsed|total number of events|min|avg|max): ?" + NUMBER + "(?:m?s)?(?: ?\\( ?"
                    + NUMBER + " per sec\\.\\))?$");
    private static final Pattern PERCENTILE =
            Pattern.compile("^(?:approx\\. )?(\\d{1,3})(?:th)? percentile: ?" + NUMBER + "(?:ms)?$");
    private static final Pattern FAIRNESS = Pattern.compile("^events \\(avg/stddev\\): ?" + NUMBER + "/");

    final int line;
    private final Map<String, Double> values = new HashMap<>();
    private final Map<String, Double> rates = new HashMap<>();
    private final Map<String, Double> percentiles = new HashMap<>();
    private double eventsPerThread = -1;
    private boolean repeats;

    SysbenchReport(int line) {
        this.line = line;
    }

    void read(LogLine text) {
        text.on(FIGURE, match -> {
            String label = match.group(1).replace("deadlocks", "ignored errors").replace("time elapsed", "total time");
            repeats |= values.put(label, Double.valueOf(match.group(2))) != null;
            if (match.group(3) != null) {
                rates.put(label, Double.valueOf(match.group(3)));
            }
        });
        text.on(
                PERCENTILE,
                match -> percentiles.put("p" + Integer.parseInt(match.group(1)), Double.valueOf(match.group(2))));
        text.on(FAIRNESS, match -> eventsPerThread = Double.parseDouble(match.group(1)));
    }

    boolean hasEnded() {
        return eventsPerThread >= 0;
    }

    boolean isWhole() {
        return hasEnded()
                && !repeats
                && rates.containsKey("transactions")
                && get("total time") > 0
                && values.keySet().containsAll(List.of("read", "write", "other", "total"));
    }

    /** 0 if it was not printed. */
    double get(String label) {
        return values.getOrDefault(label, 0.0);
    }

    /** 0.4 and 0.5 print no rate of all queries. */
    double rate(String label) {
        return rates.getOrDefault(label, get(label.equals("queries") ? "total" : label) / get("total time"));
    }

    /** The time that it covers. After a checkpoint, 1.0's total time is still that of the whole run. */
    double seconds() {
        return rate("queries") > 0 && rates.containsKey("queries")
                ? get("total") / rate("queries")
                : rate("transactions") > 0 ? get("transactions") / rate("transactions") : 0;
    }

    Map<String, Double> percentiles() {
        return percentiles;
    }

    /** As the share of each thread implies; 0 where too few events leave it open. */
    double threads() {
        return eventsPerThread >= 20 ? get("total number of events") / eventsPerThread : 0;
    }
}
