/** MariaDB, through Connector/J. */
@NullMarked
package io.dbdyno.internal.engine.mariadb;

import org.jspecify.annotations.NullMarked;
