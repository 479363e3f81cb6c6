/** This machine as a host: servers that are child processes, and the cache of loaded data. */
@NullMarked
package io.dbdyno.internal.target.embedded;

import org.jspecify.annotations.NullMarked;
