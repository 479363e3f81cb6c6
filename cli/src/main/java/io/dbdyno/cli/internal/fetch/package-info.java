/** Fetches server binaries through the user's own Maven settings. */
@NullMarked
package io.dbdyno.cli.internal.fetch;

import org.jspecify.annotations.NullMarked;
