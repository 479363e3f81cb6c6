/** What is done on rented machines: first boot, deadline, preparation, reboots and evidence. */
@NullMarked
package io.dbdyno.cloud.internal.machine;

import org.jspecify.annotations.NullMarked;
