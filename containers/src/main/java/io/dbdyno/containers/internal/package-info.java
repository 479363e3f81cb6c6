/** A container engine as a host, and the container and automatic targets. */
@NullMarked
package io.dbdyno.containers.internal;

import org.jspecify.annotations.NullMarked;
