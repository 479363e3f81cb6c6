package io.dbdyno;

/** A limit, applied to a result. */
public final class Gate {
    private final io.dbdyno.internal.model.GateResult gate;

    /** How it came out. */
    public enum Outcome {
        /** The figures show that the limit is kept. */
        PASSED,
        /** The figures show that it is broken. */
        FAILED,
        /** The figures show neither. */
        UNDECIDED
    }

    Gate(io.dbdyno.internal.model.GateResult gate) {
        this.gate = gate;
    }

    /** {@return how it came out} */
    public Outcome outcome() {
        return Outcome.valueOf(gate.outcome().name());
    }

    /** {@return the variant, the figures, the limit and, if it is undecided, why} */
    public String message() {
        return gate.variant() + ": " + gate.message();
    }

    @Override
    public String toString() {
        return outcome() + ", " + message();
    }
}
