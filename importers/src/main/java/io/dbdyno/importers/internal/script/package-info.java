@NullMarked
package io.dbdyno.importers.internal.script;

import org.jspecify.annotations.NullMarked;
