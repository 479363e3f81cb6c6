/** The bundled workloads, for use in a program. */
@NullMarked
package io.dbdyno.workloads;

import org.jspecify.annotations.NullMarked;
