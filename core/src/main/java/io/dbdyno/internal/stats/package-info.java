/** Statistics on plain numbers. */
@NullMarked
package io.dbdyno.internal.stats;

import org.jspecify.annotations.NullMarked;
