package io.dbdyno.internal.model;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One transaction type, in one trial or over a variant's valid trials.
 *
 * @param count completed
 * @param failed given up
 * @param errors by code, those that were retried included
 * @param firstError message and stack trace of the first failure
 */
public record TransactionStats(
        long count,
        long failed,
        Map<String, Long> errors,
        @Nullable Latency latency,
        @Nullable String firstError) {

    /** The sum of the counts. Latency cannot be added up, so it is absent. */
    public TransactionStats plus(TransactionStats other) {
        Map<String, Long> both = new TreeMap<>(errors);
        other.errors.forEach((code, times) -> both.merge(code, times, Long::sum));
        return new TransactionStats(
                count + other.count,
                failed + other.failed,
                both,
                null,
                firstError != null ? firstError : other.firstError);
    }
}
