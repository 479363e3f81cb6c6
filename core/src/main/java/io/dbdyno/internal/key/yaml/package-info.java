/** YAML, read within limits and with line numbers. */
@NullMarked
package io.dbdyno.internal.key.yaml;

import org.jspecify.annotations.NullMarked;
