/** What every importer reads, and what it gives back. */
@NullMarked
package io.dbdyno.importers.internal.source;

import org.jspecify.annotations.NullMarked;
