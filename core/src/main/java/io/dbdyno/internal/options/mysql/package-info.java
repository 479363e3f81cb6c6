/** What MySQL makes of its options, version by version. */
@NullMarked
package io.dbdyno.internal.options.mysql;

import org.jspecify.annotations.NullMarked;
