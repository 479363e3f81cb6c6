/** From trials to comparisons, verdicts and gates. Pure functions of stored records. */
@NullMarked
package io.dbdyno.internal.analysis;

import org.jspecify.annotations.NullMarked;
