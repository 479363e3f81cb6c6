package io.dbdyno.cloud.internal.remote;

import io.dbdyno.cloud.internal.host.Seat;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.result.TrialRecord;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.TrialSpec;
import java.util.List;
import java.util.Optional;

/** Runs trials through agents. They are started when first needed, and again after a connection was lost. */
@SuppressWarnings("DoNotCallSuggester")
public final class RemoteTarget implements OpenTarget {
    /** What happens to the hosts before each trial, when the data has been restored and no agent or server runs. */
    @FunctionalInterface
    public interface Interlude {
        void run() throws InterruptedException;
    }

    /** A managed server on one host, with the load generator on another or, with no client, beside it. */
    public static RemoteTarget managed(
            Seat server,
            Optional<Seat> client,
            Optional<Interlude> interlude,
            List<Variant> variants,
            Context context) {
        throw new UnsupportedOperationException();
    }

    /** The load generator alone, for variants of the {@code jdbc} target. */
    public static RemoteTarget client(Seat client, List<Variant> variants, Context context) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void prepare(Variant variant) throws InterruptedException {}

    @Override
    public TrialRecord run(TrialSpec trial) throws InterruptedException {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
