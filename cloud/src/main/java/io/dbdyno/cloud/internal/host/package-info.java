/** A machine that runs our commands, however it is reached. */
@NullMarked
package io.dbdyno.cloud.internal.host;

import org.jspecify.annotations.NullMarked;
