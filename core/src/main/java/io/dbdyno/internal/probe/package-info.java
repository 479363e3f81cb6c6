/** What is sampled beside a trial. */
@NullMarked
package io.dbdyno.internal.probe;

import org.jspecify.annotations.NullMarked;
