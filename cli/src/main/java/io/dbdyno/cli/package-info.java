/** The entry point of {@code bench.jar}. */
@NullMarked
package io.dbdyno.cli;

import org.jspecify.annotations.NullMarked;
