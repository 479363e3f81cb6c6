/** Small parts that every other package uses. Nothing under internal is kept between releases. */
@NullMarked
package io.dbdyno.internal;

import org.jspecify.annotations.NullMarked;
