package io.dbdyno.report.internal.html;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.model.VariantResult;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Columns of the trials' series, a chart for each, with the ramp-up shaded. */
record OverTimeSection(List<Column> columns) {
    private static final String THROUGHPUT = Metrics.TPS.name();
    private static final double MIB = 1 << 20;

    /** A column of a series, whose values are divided by the unit. */
    record Column(String name, String caption, double unit) {
        Column(String name, String caption) {
            this(name, caption, 1);
        }
    }

    static OverTimeSection load() {
        return new OverTimeSection(List.of(
                new Column(THROUGHPUT, "Transactions per second"),
                new Column(Metrics.QPS.name(), "Queries per second"),
                new Column(Metrics.TPM.name(), "TPM, from HammerDB's counter"),
                new Column(Figures.SERVER_CPU, "Server CPU, cores"),
                new Column(Figures.CLIENT_CPU, "Client CPU, cores"),
                new Column(Figures.HOST_CPU, "Machine CPU, %"),
                new Column("clientHost.cpuPercent", "Client machine CPU, %"),
                new Column("p95", "p95 latency, ms"),
                new Column("p99", "p99 latency, ms"),
                new Column("errors", "Errors")));
    }

    static OverTimeSection server() {
        return new OverTimeSection(List.of(
                new Column("server.commits", "Commits per second"),
                new Column("server.bufferPoolReads", "Buffer-pool reads from disk per second"),
                new Column("server.dirtyPages", "Dirty pages"),
                new Column("server.checkpointAgeBytes", "Checkpoint age, MiB", MIB),
                new Column("server.historyListLength", "History list length"),
                new Column("server.rowLockWaits", "Row-lock waits per second"),
                new Column("server.redoBytes", "Redo written, MiB per second", MIB),
                new Column(Figures.HOST_DISK_READ, "Disk reads, MiB per second", MIB),
                new Column(Figures.HOST_DISK_WRITE, "Disk writes, MiB per second", MIB),
                new Column(Figures.HOST_IOWAIT, "I/O wait, % of the machine"),
                new Column(Figures.HOST_STEAL, "Steal, % of the machine")));
    }

    List<DomContent> content(Page page) {
        Map<String, List<VariantResult>> groups = page.palette().groups();
        List<DomContent> content = new ArrayList<>();
        groups.forEach((heading, variants) -> {
            List<DomContent> charts = charts(page, variants);
            content.addAll(groups.size() == 1 ? charts : Blocks.fold(heading, content.isEmpty(), charts));
        });
        double step = page.timelines().values().stream()
                .mapToDouble(Timeline::step)
                .max()
                .orElse(1);
        return Blocks.explained(
                "A line is the median of a variant's valid trials at each moment."
                        + (columns.get(0).name().equals(THROUGHPUT)
                                ? " The faint lines are the trials themselves."
                                : "")
                        + (step > 1
                                ? " A point is the mean of up to " + Units.count(Math.round(step), "second") + "."
                                : ""),
                content);
    }

    private List<DomContent> charts(Page page, List<VariantResult> variants) {
        List<DomContent> charts = new ArrayList<>();
        List<String> zero = new ArrayList<>();
        for (Column column : columns) {
            List<List<Point>> lines = variants.stream()
                    .flatMap(variant -> page.timeline(variant).each(column.name()).stream())
                    .toList();
            List<Point> measured =
                    lines.stream().flatMap(List::stream).filter(Point::measured).toList();
            if (measured.stream().anyMatch(point -> point.y() != 0)) {
                charts.add(chart(page, variants, column));
            } else if (!measured.isEmpty()) {
                zero.add(column.caption().replaceFirst(",.*| per second", ""));
            }
        }
        List<DomContent> content = new ArrayList<>();
        if (!charts.isEmpty()) {
            if (page.variants().size() > 1) {
                content.add(div(each(
                                variants,
                                variant ->
                                        LineChart.key("line " + page.palette().colour(variant), variant.name())))
                        .withClass("legend"));
            }
            content.add(div().withClass("charts").with(charts));
        }
        if (!zero.isEmpty()) {
            content.add(Blocks.note("Zero throughout: " + String.join("; ", zero) + "."));
        }
        return content;
    }

    private static DomContent chart(Page page, List<VariantResult> variants, Column column) {
        record Line(String classes, String name, List<Point> points) {}
        boolean throughput = column.name().equals(THROUGHPUT);
        List<Line> lines = new ArrayList<>();
        for (VariantResult variant : variants) {
            String colour = page.palette().colour(variant);
            Timeline timeline = page.timeline(variant);
            if (throughput) {
                // A median hides a stall that only one trial had.
                timeline.each(column.name())
                        .forEach(trial -> lines.add(0, new Line("faint " + colour, variant.name(), trial)));
            }
            lines.add(new Line(
                    "line " + colour,
                    variant.name(),
                    timeline.median(column.name()).stream()
                            .map(point -> new Point(point.x(), point.y() / column.unit()))
                            .toList()));
        }
        List<Point> all = lines.stream().flatMap(line -> line.points().stream()).toList();
        double rampup = variants.stream()
                .mapToDouble(variant -> page.timeline(variant).rampupSeconds())
                .max()
                .orElse(0);
        double end = all.stream().mapToDouble(Point::x).max().orElse(0)
                + page.timeline(variants.get(0)).step() / 2;
        LineChart chart = new LineChart(
                Scale.between(-rampup, Math.rint(end)),
                Scale.fromZero(all.stream()
                        .filter(Point::measured)
                        .mapToDouble(Point::y)
                        .max()
                        .orElse(0)));
        if (rampup >= 0.1) {
            chart.shadeUntil(0, "ramp-up");
        }
        lines.forEach(line -> chart.line(line.classes(), line.name(), line.points()));
        return chart.draw(column.caption(), "seconds of measurement").withCondClass(throughput, "lines tall");
    }
}
