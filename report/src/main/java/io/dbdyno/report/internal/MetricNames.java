package io.dbdyno.report.internal;

import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.model.ResultFile;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What views call the metrics, and which they show first. */
public final class MetricNames {
    public static final String SERVER_CPU = "serverCpuPercent";
    public static final String CLIENT_CPU = "clientCpuPercent";

    public static final String DERIVED =
            "NOPM and TPM are TPC-C-derived, and do not compare with published TPC-C results.";

    private static final List<String> TPROCC = List.of("nopm", "tpm");
    private static final List<String> OTHERS = List.of("tps", "qps");

    private MetricNames() {}

    /** The primary metric, then its usual companion, as far as they were measured. */
    public static List<String> headline(String primary, Set<String> measured) {
        return Stream.concat(Stream.of(primary), (TPROCC.contains(primary) ? TPROCC : OTHERS).stream())
                .distinct()
                .filter(measured::contains)
                .toList();
    }

    /** {@code NOPM}; {@code rows read per transaction} for {@code rowsReadPerTransaction}. */
    public static String label(String metric) {
        if (metric.equals(Metrics.PER_DOLLAR_HOUR)) {
            return "throughput per dollar-hour";
        }
        return TPROCC.contains(metric) || OTHERS.contains(metric)
                ? metric.toUpperCase(Locale.ROOT)
                : metric.replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("\\bcpu\\b", "CPU");
    }

    /** Whether a view of this result must carry {@link #DERIVED}. */
    public static boolean derived(ResultFile result) {
        return result.variants().stream().anyMatch(variant -> variant.median().containsKey("nopm"));
    }
}
