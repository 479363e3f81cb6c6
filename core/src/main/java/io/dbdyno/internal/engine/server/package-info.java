/** Finds, starts, resets and stops a managed server, whatever its engine. */
@NullMarked
package io.dbdyno.internal.engine.server;

import org.jspecify.annotations.NullMarked;
