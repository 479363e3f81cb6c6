/** The rules behind the assertions. */
@NullMarked
package io.dbdyno.junit.internal;

import org.jspecify.annotations.NullMarked;
