/** What machines cost, without asking anyone. */
@NullMarked
package io.dbdyno.cloud.internal.price;

import org.jspecify.annotations.NullMarked;
