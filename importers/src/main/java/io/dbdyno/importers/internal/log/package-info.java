/** HammerDB and sysbench logs, and nmon captures, read as a result. */
@NullMarked
package io.dbdyno.importers.internal.log;

import org.jspecify.annotations.NullMarked;
