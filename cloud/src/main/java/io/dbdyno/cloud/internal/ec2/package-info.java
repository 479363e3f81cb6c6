/** The {@code ec2} target: which machines are rented when, for how long at most, and their certain removal. */
@NullMarked
package io.dbdyno.cloud.internal.ec2;

import org.jspecify.annotations.NullMarked;
