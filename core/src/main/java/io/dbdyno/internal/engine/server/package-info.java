/** What an engine says of its server, so that a host can run one: its set-up, its binaries and its image. */
@NullMarked
package io.dbdyno.internal.engine.server;

import org.jspecify.annotations.NullMarked;
