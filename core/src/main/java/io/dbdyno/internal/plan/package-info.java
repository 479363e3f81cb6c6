/** Profiles, flags and builder calls become validated variants. */
@NullMarked
package io.dbdyno.internal.plan;

import org.jspecify.annotations.NullMarked;
