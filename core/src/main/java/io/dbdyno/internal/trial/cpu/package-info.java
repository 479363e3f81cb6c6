/** Keeps a process to some of the machine's CPUs. */
@NullMarked
package io.dbdyno.internal.trial.cpu;

import org.jspecify.annotations.NullMarked;
