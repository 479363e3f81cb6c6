/** Reads the scripts, option files and logs of other tools. */
@NullMarked
package io.dbdyno.cli.internal.imports;

import org.jspecify.annotations.NullMarked;
