package io.dbdyno.report.internal.html;

import j2html.tags.ContainerTag;

/** An SVG element. Places are percentages, so that a chart fits any width while its text and dots keep their size. */
final class Svg extends ContainerTag<Svg> {
    private Svg(String name) {
        super(name);
    }

    static Svg of(String name, String classes) {
        return new Svg(name).withCondClass(!classes.isEmpty(), classes);
    }

    /** Here and below, places are shares of the chart from its top left corner. */
    static Svg line(String classes, double x1, double y1, double x2, double y2) {
        return of("line", classes).at("x1", x1).at("y1", y1).at("x2", x2).at("y2", y2);
    }

    static Svg dot(String classes, double x, double y) {
        return of("circle", classes).at("cx", x).at("cy", y).attr("r", 4);
    }

    /** Over the whole height. */
    static Svg band(String classes, double from, double to) {
        return of("rect", classes).at("x", from).at("width", to - from).at("height", 1);
    }

    static Svg label(String classes, double x, double y, String text) {
        return of("text", classes).at("x", x).at("y", y).withText(text);
    }

    /** Shown under the pointer. */
    Svg tip(String text) {
        return with(of("title", "").withText(text));
    }

    private Svg at(String name, double share) {
        return attr(name, Math.round(share * 10_000) / 100.0 + "%");
    }
}
