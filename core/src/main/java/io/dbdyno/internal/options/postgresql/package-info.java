/** PostgreSQL's options. */
@NullMarked
package io.dbdyno.internal.options.postgresql;

import org.jspecify.annotations.NullMarked;
