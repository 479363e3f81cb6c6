/** The cache folder: entries that appear whole or not at all, and the locks that guard them. */
@NullMarked
package io.dbdyno.internal.cache;

import org.jspecify.annotations.NullMarked;
