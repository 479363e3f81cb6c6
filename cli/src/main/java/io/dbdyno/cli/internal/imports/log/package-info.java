/** HammerDB and sysbench logs, and nmon captures, read as a result. */
@NullMarked
package io.dbdyno.cli.internal.imports.log;

import org.jspecify.annotations.NullMarked;
