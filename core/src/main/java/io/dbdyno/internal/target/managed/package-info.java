/** The target whose servers dbdyno configures, loads and resets, on whatever host they run. */
@NullMarked
package io.dbdyno.internal.target.managed;

import org.jspecify.annotations.NullMarked;
