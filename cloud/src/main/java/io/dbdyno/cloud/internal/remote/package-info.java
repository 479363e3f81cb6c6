/** Trials on other machines: the controller's side of the agent. */
@NullMarked
package io.dbdyno.cloud.internal.remote;

import org.jspecify.annotations.NullMarked;
