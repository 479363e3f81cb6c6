/** Runs repeated, reset and checked database benchmarks from Java. */
@NullMarked
package io.dbdyno;

import org.jspecify.annotations.NullMarked;
