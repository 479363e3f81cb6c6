package io.dbdyno.importers.internal.log;

import static java.util.Objects.requireNonNullElse;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.key.ShapeKeys;
import io.dbdyno.internal.model.Metrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows one run of sysbench from its options to its final report. */
final class SysbenchRun {
    private static final String NUMBER = SysbenchReport.NUMBER;
    private static final Pattern THREADS = Pattern.compile("^number of threads: ?(\\d{1,6})$");
    private static final Pattern RATE = Pattern.compile("^target transaction rate: ([1-9]\\d{0,6})/sec");
    private static final Pattern WARMUP = Pattern.compile("^warmup time: (\\d{1,7})s");
    private static final Pattern DISTRIBUTION = Pattern.compile("^using (uniform|special|normal) distribution");
    private static final Pattern INTERVAL = Pattern.compile(
            "^\\[ ?(\\d{1,8})s ?] (?:thds|threads): (\\d{1,6}),? tps: " + NUMBER + ",? (?:qps: " + NUMBER + " )?");
    private static final Pattern NEW_LATENCY =
            Pattern.compile("lat \\(ms,(?<rank>\\d{1,2})(?:\\.00)?%\\): (?<millis>" + NUMBER + ") ");
    private static final Pattern OLD_LATENCY =
            Pattern.compile("response time: (?<millis>" + NUMBER + ")ms \\((?<rank>\\d{1,2})%\\)");
    private static final Pattern ERRORS = Pattern.compile("(?:err/s:?|errors:) " + NUMBER + "[, ]");
    private static final Pattern BUCKET = Pattern.compile("^" + NUMBER + " ?\\|\\** ?(\\d{1,15})$");
    private static final Pattern HEADING = Pattern.compile("^(?:sql|oltp test) statistics:");
    private static final Pattern ERROR_CODE = Pattern.compile("(?:error:? (\\d{4})\\b|state: (\\d\\w{4})\\b)");

    final LoggedRun logged;

    /** The command line, if the log echoes it. */
    final String command;

    final List<SysbenchReport> reports = new ArrayList<>();

    private final SortedMap<Double, Long> histogram = new TreeMap<>();
    private int checkpoints;
    private int lastLine;
    private int fatalLine;
    private String errorCode = "";
    private boolean otherTest;
    private @Nullable Stamp from;
    private @Nullable Stamp to;

    SysbenchRun(LoggedRun logged, String command) {
        this.logged = logged;
        this.command = command;
    }

    static boolean isFigures(String text) {
        return HEADING.matcher(text).find() || INTERVAL.matcher(text).find();
    }

    boolean hasThreads() {
        return logged.users > 0;
    }

    /** Whether this report or interval can only belong to a later run. The reporting thread may print one line late. */
    boolean isPast(String text) {
        Matcher interval = INTERVAL.matcher(text);
        return hasEnded()
                && (!interval.find()
                        || logged.intervals.isEmpty()
                        || Double.parseDouble(interval.group(1)) <= elapsed());
    }

    private boolean hasEnded() {
        return otherTest
                || (reports.size() > checkpoints
                        && reports.get(reports.size() - 1).hasEnded());
    }

    private double elapsed() {
        return logged.intervals.isEmpty()
                ? 0
                : logged.intervals.get(logged.intervals.size() - 1).to();
    }

    void read(LogLine line) {
        if (hasEnded()) {
            return;
        }
        String text = line.text();
        lastLine = line.number();
        readOptions(line);
        line.on(INTERVAL, match -> interval(line, match));
        line.on(
                BUCKET,
                match -> histogram.merge(Double.valueOf(match.group(1)), Long.valueOf(match.group(2)), Long::sum));
        checkpoints += text.endsWith("] checkpoint report:") ? 1 : 0;
        if (text.contains("fatal:")) {
            fatalLine = fatalLine == 0 ? line.number() : fatalLine;
        }
        if (errorCode.isEmpty() && (text.contains("fatal:") || text.startsWith("alert:"))) {
            line.on(
                    ERROR_CODE,
                    match -> errorCode = " "
                            + requireNonNullElse(match.group(1), match.group(2)).toUpperCase(Locale.ROOT));
        }
        if (HEADING.matcher(text).find()) {
            reports.add(new SysbenchReport(line.number()));
            to = line.stamp();
        } else if (!reports.isEmpty()) {
            reports.get(reports.size() - 1).read(line);
        } else {
            otherTest = text.startsWith("threads fairness");
        }
    }

    private void readOptions(LogLine line) {
        line.on(THREADS, match -> {
            logged.users = Integer.parseInt(match.group(1));
            logged.settings.put(Keys.RAMPUP.name(), Units.format(Duration.ZERO));
        });
        line.on(RATE, match -> logged.settings.put(ShapeKeys.RATE.name(), Double.valueOf(match.group(1))));
        line.on(
                WARMUP,
                match -> logged.settings.put(
                        Keys.RAMPUP.name(), Units.format(Duration.ofSeconds(Long.parseLong(match.group(1))))));
        line.on(
                DISTRIBUTION,
                match ->
                        logged.settings.put("workload.rand-type", match.group(1).replace("normal", "gaussian")));
        if (line.text().startsWith("threads started")) {
            from = line.stamp();
            logged.started = from;
        }
    }

    private void interval(LogLine line, MatchResult match) {
        double end = Double.parseDouble(match.group(1));
        if (end < elapsed()) {
            logged.flag(line.number(), "the lines of two runs are mixed, so it is not certain whose result follows.");
        }
        if (end <= elapsed()) {
            return;
        }
        Map<String, Double> values = new HashMap<>(Map.of(Metrics.TPS.name(), Double.valueOf(match.group(3))));
        if (match.group(4) != null) {
            values.put(Metrics.QPS.name(), Double.valueOf(match.group(4)));
        }
        line.on(ERRORS, errors -> values.put("errors", Double.valueOf(errors.group(1))));
        for (Pattern form : List.of(NEW_LATENCY, OLD_LATENCY)) {
            Matcher latency = form.matcher(line.text());
            // 0.00 stands for an interval in which nothing ended.
            if (latency.find() && Double.parseDouble(latency.group("millis")) > 0) {
                values.put("p" + latency.group("rank"), Double.valueOf(latency.group("millis")));
            }
        }
        logged.intervals.add(new Span(elapsed(), end, values));
        logged.users = logged.users > 0 ? logged.users : Integer.parseInt(match.group(2));
    }

    /** Completes the run, and says whether it was one of a database. */
    boolean end() {
        if (otherTest) {
            return false;
        }
        if (hasEnded() && reports.size() == checkpoints + 1 && reports.stream().allMatch(SysbenchReport::isWhole)) {
            if (fatalLine > 0) {
                logged.flag(fatalLine, "sysbench met the FATAL error" + errorCode + " here, before its report.");
            }
            SysbenchFigures.fill(logged, reports, histogram);
            placeWindow();
            return true;
        }
        String run = "the sysbench run" + (hasThreads() ? " of " + Units.count(logged.users, "thread") : "");
        if (fatalLine > 0) {
            logged.flag(fatalLine, run + " stopped at the FATAL error" + errorCode + " and has no final report.");
        } else if (hasEnded()) {
            logged.flag(reports.get(0).line, "the report of " + run + " lacks figures, or is mixed with another.");
        } else {
            logged.flag(lastLine, run + " is cut off before the end of its final report.");
        }
        return true;
    }

    private void placeWindow() {
        Stamp started = from;
        if (started != null) {
            Duration warmup = new Settings(logged.settings)
                    .find(Keys.RAMPUP)
                    .filter(any -> logged.settings.containsKey(Keys.RAMPUP.name()))
                    .orElse(Duration.ZERO);
            logged.measured(new Stamp(started.time().plus(warmup), started.offset()), to, logged.seconds);
        }
    }
}
