/** What differs between database engines, behind one interface. */
@NullMarked
package io.dbdyno.internal.engine;

import org.jspecify.annotations.NullMarked;
