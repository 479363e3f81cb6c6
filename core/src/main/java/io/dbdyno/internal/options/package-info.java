/** Server options: read from a user's file, fitted to a server, and checked against what is in effect. */
@NullMarked
package io.dbdyno.internal.options;

import org.jspecify.annotations.NullMarked;
