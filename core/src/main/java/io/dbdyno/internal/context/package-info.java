/** What a run tells its caller, and what it gets from it. */
@NullMarked
package io.dbdyno.internal.context;

import org.jspecify.annotations.NullMarked;
