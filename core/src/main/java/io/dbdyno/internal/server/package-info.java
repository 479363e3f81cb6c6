/** Finds, starts, resets and stops a managed server, whatever its engine. */
@NullMarked
package io.dbdyno.internal.server;

import org.jspecify.annotations.NullMarked;
