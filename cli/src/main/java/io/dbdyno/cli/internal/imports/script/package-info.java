@NullMarked
package io.dbdyno.cli.internal.imports.script;

import org.jspecify.annotations.NullMarked;
