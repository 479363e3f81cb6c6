/** Views of stored results, made from the records alone. */
@NullMarked
package io.dbdyno.report.internal;

import org.jspecify.annotations.NullMarked;
