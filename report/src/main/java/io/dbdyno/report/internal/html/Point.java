package io.dbdyno.report.internal.html;

/** A place on a chart, in the units of its data. A {@code y} of NaN was not measured, and breaks a line. */
record Point(double x, double y) {
    boolean measured() {
        return Double.isFinite(y);
    }
}
