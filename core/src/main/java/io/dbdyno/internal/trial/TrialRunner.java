package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.result.TrialRecord;
import io.dbdyno.internal.run.Context;

/** Runs one trial on a server that is ready. */
public final class TrialRunner {
    private TrialRunner() {}

    /** Refuses a variant that the server cannot take, before anything is loaded. */
    public static void preflight(Variant variant, Database database) {}

    /** An interrupt ends the trial early: it is returned as invalid, with the thread's interrupt status set. */
    public static TrialRecord run(TrialSpec spec, Site site, Context context) {
        throw new UnsupportedOperationException();
    }
}
