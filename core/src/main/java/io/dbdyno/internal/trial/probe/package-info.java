/** What is sampled beside a trial. */
@NullMarked
package io.dbdyno.internal.trial.probe;

import org.jspecify.annotations.NullMarked;
