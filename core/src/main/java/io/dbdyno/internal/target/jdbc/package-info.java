/** The target that is a server of the user's own, reached by URL. */
@NullMarked
package io.dbdyno.internal.target.jdbc;

import org.jspecify.annotations.NullMarked;
