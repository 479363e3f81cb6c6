/** Where a database is: one package per kind of target. */
@NullMarked
package io.dbdyno.internal.target;

import org.jspecify.annotations.NullMarked;
