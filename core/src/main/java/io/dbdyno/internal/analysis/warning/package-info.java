/** Reasons to doubt a result, worked out from its stored figures. */
@NullMarked
package io.dbdyno.internal.analysis.warning;

import org.jspecify.annotations.NullMarked;
