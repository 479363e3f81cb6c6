/** Samples this machine with OSHI. */
@NullMarked
package io.dbdyno.cli.internal.host;

import org.jspecify.annotations.NullMarked;
