package io.dbdyno.internal.result;

import java.util.Map;

/**
 * All that one trial leaves.
 *
 * @param histograms latency in nanoseconds by transaction type: HdrHistogram's compressed form, in Base64
 * @param environment facts about server, driver and machines that two results are compared on
 */
public record TrialRecord(
        Trial trial, Map<String, String> histograms, Series series, Map<String, String> environment) {}
