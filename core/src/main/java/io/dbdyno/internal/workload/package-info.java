/** What a workload gives the harness. */
@NullMarked
package io.dbdyno.internal.workload;

import org.jspecify.annotations.NullMarked;
