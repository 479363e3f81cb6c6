/** Hosts reached through the machine's own OpenSSH client, and the {@code ssh} target. */
@NullMarked
package io.dbdyno.cloud.internal.ssh;

import org.jspecify.annotations.NullMarked;
