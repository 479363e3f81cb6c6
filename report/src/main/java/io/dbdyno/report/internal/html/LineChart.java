package io.dbdyno.report.internal.html;

import static j2html.TagCreator.div;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import j2html.tags.DomContent;
import j2html.tags.specialized.FigureTag;
import java.util.ArrayList;
import java.util.List;

/** Lines and dots over two axes. */
final class LineChart {
    /** Lines are drawn on a grid of whole numbers, which keeps them short, and stretched to the chart. */
    private static final int GRID = 1000;

    private final Scale x;
    private final Scale y;
    private final List<Svg> behind = new ArrayList<>();
    private final List<Svg> lines = new ArrayList<>();
    private final List<Svg> marks = new ArrayList<>();

    LineChart(Scale x, Scale y) {
        this.x = x;
        this.y = y;
    }

    /** Shades from the left edge. */
    void shadeUntil(double value, String label) {
        behind.add(Svg.band("shade", 0, x.share(value)).tip(label));
        behind.add(Svg.label("above", 0, 0, label));
    }

    void line(String classes, String name, List<Point> points) {
        StringBuilder path = new StringBuilder();
        boolean joined = false;
        for (Point point : points) {
            if (point.measured()) {
                // With round caps, "h0" shows a point that has no neighbour.
                path.append(joined ? 'L' : 'M')
                        .append(Math.round(x.share(point.x()) * GRID))
                        .append(' ')
                        .append(Math.round(down(point.y()) * GRID))
                        .append(joined ? "" : "h0");
            }
            joined = point.measured();
        }
        if (!path.isEmpty()) {
            lines.add(Svg.of("path", classes).attr("d", path).tip(name));
        }
    }

    /** A dot, on a bar from the lowest to the highest value. */
    void dot(String colour, Point point, double lowest, double highest, String tip) {
        double across = x.share(point.x());
        marks.add(Svg.line("whisker " + colour, across, down(lowest), across, down(highest)));
        marks.add(Svg.dot("dot " + colour, across, down(point.y())).tip(tip));
    }

    FigureTag draw(String caption, String across) {
        Svg chart = Svg.of("svg", "")
                .attr("role", "img")
                .attr("aria-label", caption + ", against " + across)
                .with(behind);
        for (double tick : y.ticks()) {
            chart.with(
                    Svg.line(tick == 0 ? "base" : "grid", 0, down(tick), 1, down(tick)),
                    Svg.label("left", 0, down(tick), y.label(tick)));
        }
        x.ticks().forEach(tick -> chart.with(Svg.label("below", x.share(tick), 1, x.label(tick))));
        chart.with(Svg.of("svg", "")
                        .attr("viewBox", "0 0 " + GRID + " " + GRID)
                        .attr("preserveAspectRatio", "none")
                        .with(lines))
                .with(marks);
        return figure(
                        figcaption(caption),
                        div(chart).withClass("plot"),
                        div(across).withClass("across"))
                .withClass("lines");
    }

    /** An entry of a legend. */
    static DomContent key(String classes, String name) {
        return span(
                Svg.of("svg", "")
                        .attr("aria-hidden", "true")
                        .with(Svg.of("path", classes).attr("d", "M1 6H33")),
                text(name));
    }

    private double down(double value) {
        return 1 - y.share(value);
    }
}
