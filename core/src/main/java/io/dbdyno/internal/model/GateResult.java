package io.dbdyno.internal.model;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * A limit that the user set, applied to one variant.
 *
 * @param name its key, such as {@code gates.regression}
 * @param message the figures, the limit and, if undecided, why
 */
public record GateResult(String name, String variant, Outcome outcome, String message) {
    public enum Outcome {
        @JsonProperty("passed")
        PASSED,
        @JsonProperty("failed")
        FAILED,
        @JsonProperty("undecided")
        UNDECIDED
    }
}
