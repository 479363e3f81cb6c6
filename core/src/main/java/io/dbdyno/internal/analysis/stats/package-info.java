/** Statistics on plain numbers. */
@NullMarked
package io.dbdyno.internal.analysis.stats;

import org.jspecify.annotations.NullMarked;
