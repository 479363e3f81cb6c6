/** The stored form of a result. Its JSON names are a contract: add to them, never rename. */
@NullMarked
package io.dbdyno.internal.model;

import org.jspecify.annotations.NullMarked;
