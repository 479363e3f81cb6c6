/** Keys, their values and their units. */
@NullMarked
package io.dbdyno.internal.key;

import org.jspecify.annotations.NullMarked;
