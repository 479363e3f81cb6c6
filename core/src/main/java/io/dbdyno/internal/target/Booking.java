package io.dbdyno.internal.target;

import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.trial.TrialSpec;
import java.util.List;

/**
 * What an experiment asks of one kind of target.
 *
 * @param trials those that are known to come, in the order in which they will
 * @param experiment the keys of the experiment as a whole
 */
public record Booking(List<Variant> variants, List<TrialSpec> trials, Settings experiment, Journal journal) {
    /** For a caller that keeps no result folder, and does not know its trials beforehand. */
    public static Booking of(List<Variant> variants) {
        return new Booking(variants, List.of(), Settings.EMPTY, Journal.NONE);
    }
}
