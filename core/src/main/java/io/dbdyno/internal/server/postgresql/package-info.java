/** PostgreSQL as a managed server. */
@NullMarked
package io.dbdyno.internal.server.postgresql;

import org.jspecify.annotations.NullMarked;
