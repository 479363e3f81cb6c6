/** The embedded target: a server of our own on loopback, and its cache of loaded data. */
@NullMarked
package io.dbdyno.internal.target.embedded;

import org.jspecify.annotations.NullMarked;
