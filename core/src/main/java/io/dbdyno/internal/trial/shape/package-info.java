/** The shape of the load, for any workload: when transactions start, which ones, and on how many connections. */
@NullMarked
package io.dbdyno.internal.trial.shape;

import org.jspecify.annotations.NullMarked;
