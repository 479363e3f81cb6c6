/** What is rented for one turn of an experiment, as plain values. */
@NullMarked
package io.dbdyno.cloud.internal.fleet;

import org.jspecify.annotations.NullMarked;
