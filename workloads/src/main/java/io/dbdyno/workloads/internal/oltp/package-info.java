/** sysbench's OLTP workloads. */
@NullMarked
package io.dbdyno.workloads.internal.oltp;

import org.jspecify.annotations.NullMarked;
