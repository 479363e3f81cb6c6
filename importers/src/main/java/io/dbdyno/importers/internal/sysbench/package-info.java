/** Turns sysbench command lines, and shell files that hold them, into profiles. */
@NullMarked
package io.dbdyno.importers.internal.sysbench;

import org.jspecify.annotations.NullMarked;
