package io.dbdyno.internal.target;

import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.TrialSpec;
import java.util.List;

/**
 * What an experiment asks of one kind of target.
 *
 * @param trials those that are known to come, in the order in which they will
 * @param experiment the keys of the experiment as a whole
 */
public record TargetRequest(List<Variant> variants, List<TrialSpec> trials, Settings experiment, Journal journal) {
    /** For a caller that keeps no result folder, and does not know its trials beforehand. */
    public static TargetRequest of(List<Variant> variants) {
        return new TargetRequest(variants, List.of(), Settings.EMPTY, Journal.NONE);
    }
}
