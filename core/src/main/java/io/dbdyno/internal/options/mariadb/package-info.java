/** What MariaDB makes of its options, version by version. */
@NullMarked
package io.dbdyno.internal.options.mariadb;

import org.jspecify.annotations.NullMarked;
