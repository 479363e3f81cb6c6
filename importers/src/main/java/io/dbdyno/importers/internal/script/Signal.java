package io.dbdyno.importers.internal.script;

/** Leaves the part of a script that is being interpreted. None gets out of this package. */
abstract sealed class Signal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Signal() {
        super(null, null, false, false);
    }

    /** An operation met an unknown value, or is not one that we interpret. */
    static final class Undecided extends Signal {
        private static final long serialVersionUID = 1;
        final transient Unknown value;

        Undecided(Unknown value) {
            this.value = value;
        }
    }

    /** An error that the language itself would have raised, and that the script may catch. */
    static final class Failure extends Signal {
        private static final long serialVersionUID = 1;
        final transient Unknown value;
        /** Python's name for it. */
        final String type;
        /** Whether the script raised it on purpose. */
        final boolean raised;

        Failure(Unknown value, String type, boolean raised) {
            this.value = value;
            this.type = type;
            this.raised = raised;
        }
    }

    /** A break, continue, return or exit. */
    static final class Jump extends Signal {
        private static final long serialVersionUID = 1;

        enum Kind {
            BREAK,
            CONTINUE,
            RETURN,
            EXIT,
            ABORT
        }

        final Kind kind;
        final transient Object value;

        Jump(Kind kind, Object value) {
            this.kind = kind;
            this.value = value;
        }
    }
}
