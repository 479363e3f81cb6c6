package io.dbdyno.cli.internal.imports;

import io.dbdyno.BadInputException;

/** What a file is, by its content. */
public enum Kind {
    OPTION_FILE;

    public static Kind of(Source source) {
        String text = source.text();
        if (ServerSection.opens(text)) {
            return OPTION_FILE;
        }
        if (ServerSection.mentioned(text)) {
            return OPTION_FILE;
        }
        throw new BadInputException(source.file() + " is of no kind that can be imported.\n"
                + "Give a HammerDB script, a my.cnf, a file with a sysbench command, or a log of HammerDB, sysbench or nmon."
                + " A YAML profile needs no import: give it to run --profile.");
    }
}
