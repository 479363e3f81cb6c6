package io.dbdyno.internal.result;

import io.dbdyno.internal.profile.Settings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A variant, its trials and their summary. The summary is of the valid trials, and empty if there is none.
 *
 * @param series the name without the user count
 * @param turn the same for variants that ran in shared blocks; absent in imported results and those of early releases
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
        List<Trial> trials,
        @Nullable Integer turn) {

    /** For a result made from several, in which its turn means nothing. */
    public VariantResult renamed(String newName, String newSeries) {
        return copy(newName, newSeries, null);
    }

    public VariantResult inTurn(int number) {
        return copy(name, series, number);
    }

    private VariantResult copy(String newName, String newSeries, @Nullable Integer newTurn) {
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
                trials,
                newTurn);
    }
}
