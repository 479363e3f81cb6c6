/** Standard output and error, progress, questions and signals. */
@NullMarked
package io.dbdyno.cli.internal.terminal;

import org.jspecify.annotations.NullMarked;
