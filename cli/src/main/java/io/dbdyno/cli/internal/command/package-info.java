/** The commands, their options and their exit statuses. */
@NullMarked
package io.dbdyno.cli.internal.command;

import org.jspecify.annotations.NullMarked;
