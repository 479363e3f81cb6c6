/** What is particular to a managed MariaDB: its binaries, options and log. */
@NullMarked
package io.dbdyno.internal.server.mariadb;

import org.jspecify.annotations.NullMarked;
