package io.dbdyno.junit.internal;

import io.dbdyno.Gate;
import io.dbdyno.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** What all expectations found in one result. They are gathered first, so that an undecided gate hides no failure. */
public final class Findings {
    private final Result result;
    private final List<String> failed = new ArrayList<>();
    private final List<String> undecided = new ArrayList<>();
    private final List<Runnable> unlessFailed = new ArrayList<>();

    /** Begins with what holds for every result: it is valid, and keeps its own gates. */
    public Findings(Result result) {
        this.result = result;
        requireValid(result, "");
        result.gates().forEach(this::add);
    }

    Result result() {
        return result;
    }

    void requireValid(Result checked, String prefix) {
        int before = failed.size();
        checked.variants()
                .forEach(variant -> variant.invalidReasons().stream()
                        .distinct()
                        .forEach(reason -> fail(prefix + variant.name() + ": a trial is invalid: " + reason)));
        if (!checked.isValid() && failed.size() == before) {
            fail(prefix + "the run was interrupted, or ended before its last trial");
        }
    }

    void fail(String reason) {
        failed.add(reason);
    }

    void leaveUndecided(String reason) {
        undecided.add(reason);
    }

    void unlessFailed(Runnable action) {
        unlessFailed.add(action);
    }

    void add(Gate gate) {
        add(gate.outcome(), gate.message());
    }

    void add(Gate.Outcome outcome, String message) {
        if (outcome == Gate.Outcome.FAILED) {
            fail(message);
        } else if (outcome == Gate.Outcome.UNDECIDED) {
            leaveUndecided(message);
        }
    }

    /** Fails the test, or else aborts it, or else returns. */
    public void conclude() {
        if (!failed.isEmpty()) {
            throw new AssertionFailedError(message());
        }
        unlessFailed.forEach(Runnable::run);
        if (!undecided.isEmpty()) {
            throw new TestAbortedException(message());
        }
    }

    private String message() {
        Wording wording = new Wording(result);
        return Stream.of(
                        failed,
                        undecided.stream().map(reason -> "undecided: " + reason).toList(),
                        List.of(""),
                        wording.figures(),
                        wording.warnings(),
                        wording.traces(),
                        List.of("report: " + wording.report()))
                .flatMap(List::stream)
                .collect(Collectors.joining("\n"));
    }
}
