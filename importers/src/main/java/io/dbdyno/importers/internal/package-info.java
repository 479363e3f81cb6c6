/** Reads the scripts, option files and logs of other tools. */
@NullMarked
package io.dbdyno.importers.internal;

import org.jspecify.annotations.NullMarked;
