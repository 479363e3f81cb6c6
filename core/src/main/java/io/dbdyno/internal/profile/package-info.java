/** The one tree of keys that profiles, flags and builder calls set, and its validation. */
@NullMarked
package io.dbdyno.internal.profile;

import org.jspecify.annotations.NullMarked;
