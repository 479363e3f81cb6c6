/** What MySQL does differently from MariaDB. */
@NullMarked
package io.dbdyno.internal.engine.mysql;

import org.jspecify.annotations.NullMarked;
