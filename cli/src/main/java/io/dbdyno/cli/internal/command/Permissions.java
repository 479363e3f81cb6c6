package io.dbdyno.cli.internal.command;

import picocli.CommandLine.Option;

/** What the user allows in advance. */
final class Permissions {
    @Option(
            names = {"-y", "--yes"},
            order = 50,
            description = "Do not ask before a large load, or before money is spent.")
    boolean yes;

    @Option(
            names = "--replace",
            order = 51,
            description = "Drop and load again data that dbdyno loaded, if it is not what is asked for.")
    boolean replace;
}
