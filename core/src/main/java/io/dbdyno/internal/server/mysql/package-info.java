/** MySQL as a managed server. */
@NullMarked
package io.dbdyno.internal.server.mysql;

import org.jspecify.annotations.NullMarked;
