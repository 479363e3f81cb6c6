package io.dbdyno.importers.internal.log;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.model.Figures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each run the snapshots of its measurement, and says whenever that rests on an assumption or cannot be done. */
final class NmonWindows {
    private static final String CODE = "nmon-window";

    /** Both clocks show whole seconds. */
    private static final double TOLERANCE = 1;

    private final List<NmonCapture> captures;
    private final long ahead;
    private final NavigableMap<Double, List<Span>> byEnd = new TreeMap<>();

    /** Of the server's captures, whose clock is this far ahead of the logs'. */
    NmonWindows(List<NmonCapture> captures, Duration ahead) {
        this.captures = captures;
        this.ahead = ahead.toSeconds();
        for (NmonCapture capture : captures) {
            if (!capture.host().equals(captures.get(0).host())) {
                throw new BadInputException(captures.get(0).file() + " and " + capture.file()
                        + " are captures of two machines.\nGive only those of the database server.");
            }
            capture.snapshots()
                    .forEach(snapshot -> byEnd.computeIfAbsent(snapshot.to(), absent -> new ArrayList<>())
                            .add(snapshot));
        }
    }

    /** Returns the notices. */
    List<String> attach(List<LoggedRun> runs) {
        List<String> notices =
                captures.stream().map(NmonCapture::summary).collect(Collectors.toCollection(ArrayList::new));
        if (captures.isEmpty()) {
            return notices;
        }
        for (LoggedRun run : runs.stream().filter(LoggedRun::hasResult).toList()) {
            if (run.window != null) {
                attach(run, run.window);
            } else if (runs.size() == 1 && captures.size() == 1) {
                NmonCapture only = captures.get(0);
                take(run, only.snapshots());
                run.warn(
                        CODE,
                        "The log has no usable times, so the machine's figures are the means of the whole capture, "
                                + only.times() + ", whatever else it covers. Check that it is of this run.");
            } else {
                run.warn(
                        CODE,
                        "The log has no usable times, so no nmon figures were added. Import one run with one capture, or a log with time stamps.");
            }
        }
        if (runs.stream().anyMatch(run -> !run.machine.isEmpty())) {
            notices.add("nmon's times have no zone. Its clock was taken to be "
                    + (ahead == 0
                            ? "the same as"
                            : Units.format(Duration.ofSeconds(Math.abs(ahead))) + (ahead > 0 ? " ahead of" : " behind"))
                    + " the log's; --nmon-offset changes that.");
        }
        return notices;
    }

    private void attach(LoggedRun run, LoggedRun.Window window) {
        double from = (double) (window.from() + ahead);
        double length = (double) (window.to() - window.from());
        List<Span> near = byEnd.subMap(from, false, from + Math.max(0, length) + TOLERANCE, true).values().stream()
                .flatMap(List::stream)
                .toList();
        List<Span> within = near.stream()
                .filter(snapshot -> snapshot.from() >= from - TOLERANCE)
                .toList();
        double covered = within.stream()
                .mapToDouble(snapshot -> snapshot.to() - snapshot.from())
                .sum();
        String measured = "the measurement from " + Stamp.show(window.from()) + " to " + Stamp.show(window.to());
        if (IntStream.range(1, near.size())
                .anyMatch(at -> near.get(at).from() < near.get(at - 1).to())) {
            run.warn(
                    CODE,
                    "Snapshots overlap in " + measured
                            + ", as after a clock change or from two captures, so no nmon figures were added.");
        } else if (within.isEmpty() || covered < length / 2) {
            run.warn(
                    CODE,
                    "Snapshots cover " + (near.isEmpty() ? "none" : "under half") + " of " + measured
                            + ", so no nmon figures were added. If the two clocks or zones differ, give --nmon-offset.");
        } else {
            take(run, within);
            within.forEach(snapshot -> run.machine.add(
                    new Span(Math.max(0, snapshot.from() - from), snapshot.to() - from, snapshot.values())));
            if (!window.stamped()) {
                run.warn(
                        CODE,
                        "The log gives only the time when it was opened. The machine's figures take the run to have begun then, and are of "
                                + measured + ". HammerDB's 'vuset timestamps 1' makes that certain.");
            } else if (covered < 0.8 * length) {
                run.warn(
                        CODE,
                        "The machine's figures cover only " + Math.round(100 * covered / length) + "% of " + measured
                                + ". Record longer, or at a shorter interval.");
            }
        }
    }

    /** The chief figures are metrics too, which puts them in the tables. */
    private static void take(LoggedRun run, List<Span> snapshots) {
        Map<String, Double> means = Span.means(snapshots);
        run.figures.putAll(means);
        metric(run, "hostCpuPercent", means.get(Figures.HOST_CPU), 1);
        metric(run, "diskReadKilobytesPerSecond", means.get(Figures.HOST_DISK_READ), NmonCapture.KIB);
        metric(run, "diskWriteKilobytesPerSecond", means.get(Figures.HOST_DISK_WRITE), NmonCapture.KIB);
    }

    private static void metric(LoggedRun run, String name, @Nullable Double value, double unit) {
        if (value != null) {
            run.metrics.put(name, value / unit);
        }
    }
}
