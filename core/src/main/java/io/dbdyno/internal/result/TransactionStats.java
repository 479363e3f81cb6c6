package io.dbdyno.internal.result;

import java.util.Map;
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
        @Nullable String firstError) {}
