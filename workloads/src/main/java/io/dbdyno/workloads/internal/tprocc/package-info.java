/** The TPC-C-derived workload that does the same work as HammerDB TPROC-C. */
@NullMarked
package io.dbdyno.workloads.internal.tprocc;

import org.jspecify.annotations.NullMarked;
