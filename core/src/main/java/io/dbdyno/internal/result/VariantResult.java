package io.dbdyno.internal.result;

import io.dbdyno.internal.profile.Settings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A variant, its trials and their summary. The summary is of the valid trials, and empty if there is none.
 *
 * @param series the name without the user count
 * @param metric the workload's primary metric
 * @param median by metric, like {@code min} and {@code max}; CPU percentages are among them
 * @param latency from the merged histograms, like those in {@code byTransaction}
 */
public record VariantResult(
        String name,
        String series,
        String workload,
        int users,
        String metric,
        Settings settings,
        Map<String, String> environment,
        int validTrials,
        Map<String, Double> median,
        Map<String, Double> min,
        Map<String, Double> max,
        @Nullable Latency latency,
        Map<String, TransactionStats> byTransaction,
        List<Trial> trials) {

    public VariantResult renamed(String newName, String newSeries) {
        return new VariantResult(
                newName,
                newSeries,
                workload,
                users,
                metric,
                settings,
                environment,
                validTrials,
                median,
                min,
                max,
                latency,
                byTransaction,
                trials);
    }
}
