/** Who owns the objects in a database, and when they may be loaded, used and dropped. */
@NullMarked
package io.dbdyno.internal.workload.data;

import org.jspecify.annotations.NullMarked;
