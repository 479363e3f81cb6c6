/** An experiment's trials, from their order to the folder that keeps them. */
@NullMarked
package io.dbdyno.internal.experiment;

import org.jspecify.annotations.NullMarked;
