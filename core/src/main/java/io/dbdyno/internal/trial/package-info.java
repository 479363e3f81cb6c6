/** One trial: users, windows and what is measured in them. */
@NullMarked
package io.dbdyno.internal.trial;

import org.jspecify.annotations.NullMarked;
