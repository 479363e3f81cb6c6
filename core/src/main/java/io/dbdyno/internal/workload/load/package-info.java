/** Fills a workload's tables with generated rows, over parallel connections. */
@NullMarked
package io.dbdyno.internal.workload.load;

import org.jspecify.annotations.NullMarked;
