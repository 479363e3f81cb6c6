package io.dbdyno.internal.model;

/**
 * A metric that a workload declares for itself. It is stored with the variant, so no view needs the workload's code.
 *
 * @param name begins with {@link #PREFIX}, so that no metric of ours will ever take it
 */
public record OwnMetric(String name, boolean higherIsBetter) {
    public static final String PREFIX = "workload.";
    public static final String FORM = "[a-zA-Z][a-zA-Z0-9]*";

    public MetricDefinition definition() {
        MetricDefinition plain = higherIsBetter
                ? MetricDefinition.higher(name, MetricDefinition.Source.WORKLOAD)
                : MetricDefinition.lower(name, MetricDefinition.Source.WORKLOAD);
        return plain.labelled(MetricDefinition.words(name.replace(PREFIX, "")));
    }
}
