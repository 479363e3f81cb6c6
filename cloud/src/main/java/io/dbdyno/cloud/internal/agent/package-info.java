/** The process that runs a target on a remote host, and the channel to it. */
@NullMarked
package io.dbdyno.cloud.internal.agent;

import org.jspecify.annotations.NullMarked;
