/** The HTML page of a result: one file, with charts in SVG and no script. */
@NullMarked
package io.dbdyno.report.internal.html;

import org.jspecify.annotations.NullMarked;
