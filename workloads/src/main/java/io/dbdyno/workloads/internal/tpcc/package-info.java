/** The TPC-C-derived workload that follows the specification. Its data and checks are in the {@code tprocc} package. */
@NullMarked
package io.dbdyno.workloads.internal.tpcc;

import org.jspecify.annotations.NullMarked;
