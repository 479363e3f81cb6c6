package io.dbdyno.importers.internal.script;

import io.dbdyno.importers.internal.script.Signal.Failure;
import io.dbdyno.importers.internal.script.Signal.Jump;
import io.dbdyno.importers.internal.script.Signal.Undecided;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The flow of a script, for both languages. Code that may or may not run is interpreted "in doubt": whatever it assigns
 * becomes unknown. A jump that may or may not be taken leaves in doubt the code that it would have passed over.
 */
final class ControlFlow {
    private final ScriptLimits limits;
    /** The names that were assigned in doubt, in order. */
    private final List<String> doubted = new ArrayList<>();

    private @Nullable Unknown outer;
    private @Nullable Unknown restOfTurn;
    private @Nullable Unknown restOfLoop;
    private @Nullable Unknown restOfCall;
    private @Nullable Attempt attempt;
    private @Nullable Unknown ended;

    /** A catch or try that is under way. */
    private static final class Attempt {
        /** Whether the script would go on after a failure, without the rest of the block. */
        final boolean survives;

        @Nullable
        Unknown risk;

        Attempt(boolean survives) {
            this.survives = survives;
        }

        @Nullable
        Unknown doubt() {
            return survives ? risk : null;
        }
    }

    ControlFlow(ScriptLimits limits) {
        this.limits = limits;
    }

    /** Why the present code may not run at all. */
    @Nullable
    Unknown doubt() {
        Unknown jumped = restOfTurn != null ? restOfTurn : restOfLoop != null ? restOfLoop : restOfCall;
        return outer != null ? outer : jumped != null ? jumped : attempt == null ? null : attempt.doubt();
    }

    /** What a name holds after the value is assigned to it here. */
    Object assigned(String name, Object value) {
        Unknown why = doubt();
        if (why == null) {
            return value;
        }
        doubted.add(name);
        return why;
    }

    /** Why the script may have exited since this was last asked. */
    @Nullable
    Unknown takeEnded() {
        Unknown why = ended;
        ended = null;
        return why;
    }

    /** The result of an operation, which is unknown if it cannot be done and no catch is waiting. */
    Object settle(Supplier<Object> operation) {
        try {
            return operation.get();
        } catch (Undecided e) {
            mayFail(e.value);
            return e.value;
        } catch (Failure e) {
            if (attempt != null || e.raised) {
                throw e;
            }
            return e.value;
        }
    }

    void perhaps(Unknown why, Runnable code) {
        Unknown before = outer;
        outer = why;
        try {
            code.run();
        } catch (Jump | Failure e) {
            absorb(e, why);
        } finally {
            outer = before;
        }
    }

    /**
     * Runs a loop. One in doubt goes round until it makes nothing more unknown.
     *
     * @param test true, false or unknown
     * @param finite whether it walks a list
     * @return whether it ended without a break, which may be unknown
     */
    Object loop(Supplier<Object> test, Runnable body, Runnable next, boolean finite) {
        Unknown outerBefore = outer;
        Unknown turnBefore = restOfTurn;
        Unknown loopBefore = restOfLoop;
        outer = doubt();
        restOfTurn = null;
        restOfLoop = null;
        try {
            boolean whole = turns(test, body, next, finite);
            return restOfLoop == null ? whole : restOfLoop;
        } catch (Jump | Failure e) {
            Unknown why = restOfLoop;
            if (why == null) {
                throw e;
            }
            absorb(e, why);
            return why;
        } finally {
            outer = outerBefore;
            restOfTurn = turnBefore;
            restOfLoop = loopBefore;
        }
    }

    private boolean turns(Supplier<Object> test, Runnable body, Runnable next, boolean finite) {
        Set<String> seen = new HashSet<>();
        for (int turn = 0; turn <= ScriptLimits.TURNS; turn++) {
            limits.step();
            Object go = test.get();
            if (go instanceof Unknown why) {
                restOfLoop = why;
            } else if (!go.equals(true)) {
                return true;
            }
            boolean settling = doubt() != null && (!finite || go instanceof Unknown);
            int from = doubted.size();
            try {
                body.run();
            } catch (Jump | Failure e) {
                if (restOfTurn != null) {
                    absorb(e, restOfTurn);
                } else if (e instanceof Jump jump && jump.kind == Jump.Kind.BREAK) {
                    return false;
                } else if (!(e instanceof Jump jump && jump.kind == Jump.Kind.CONTINUE)) {
                    throw e;
                }
            }
            restOfTurn = null;
            next.run();
            if (settling && !seen.addAll(doubted.subList(from, doubted.size()))) {
                return true;
            }
        }
        throw limits.beyond(ScriptLimits.TURNS, "turns of one loop");
    }

    /** Runs a procedure's body, and gives what it returns. */
    Object call(Supplier<Object> body) {
        Unknown outerBefore = outer;
        Unknown callBefore = restOfCall;
        outer = doubt();
        restOfCall = null;
        try {
            Object result = limits.nested(body);
            return restOfCall == null ? result : restOfCall;
        } catch (Jump | Failure e) {
            Unknown why = restOfCall;
            if (why != null) {
                absorb(e, why);
                return why;
            }
            if (e instanceof Jump jump && jump.kind == Jump.Kind.RETURN) {
                return jump.value;
            }
            throw e;
        } finally {
            outer = outerBefore;
            restOfCall = callBefore;
        }
    }

    /** Runs the block of a catch or try. Gives true, the failure, or an unknown if it may have failed. */
    Object attempt(boolean survives, Runnable block) {
        Unknown outerBefore = outer;
        Attempt before = attempt;
        Attempt own = new Attempt(survives);
        outer = doubt();
        attempt = own;
        try {
            block.run();
            return own.risk == null ? true : own.risk;
        } catch (Failure e) {
            Unknown why = own.doubt();
            return why == null ? e : why;
        } catch (Jump e) {
            Unknown why = own.doubt();
            if (why == null) {
                throw e;
            }
            absorb(e, why);
            return why;
        } finally {
            outer = outerBefore;
            attempt = before;
        }
    }

    /** A script that gives up measures nothing, so an abort that may be taken changes no setting. */
    private void absorb(Signal signal, Unknown why) {
        if (!(signal instanceof Jump jump)) {
            mayFail(why);
        } else if (jump.kind == Jump.Kind.BREAK) {
            restOfLoop = why;
        } else if (jump.kind == Jump.Kind.CONTINUE) {
            restOfTurn = why;
        } else if (jump.kind == Jump.Kind.RETURN) {
            restOfCall = why;
        } else if (jump.kind == Jump.Kind.EXIT) {
            ended = why;
        }
    }

    private void mayFail(Unknown why) {
        if (attempt != null && attempt.risk == null) {
            attempt.risk = why;
        }
    }
}
