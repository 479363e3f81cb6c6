/** Workloads that users write in Java. */
@NullMarked
package io.dbdyno.internal.code;

import org.jspecify.annotations.NullMarked;
