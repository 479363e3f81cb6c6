/** PostgreSQL, through pgJDBC. */
@NullMarked
package io.dbdyno.internal.engine.postgresql;

import org.jspecify.annotations.NullMarked;
