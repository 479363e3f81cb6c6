/** The workload {@code sql}: tables, rows and transactions from a YAML file. */
@NullMarked
package io.dbdyno.workloads.internal.sql;

import org.jspecify.annotations.NullMarked;
