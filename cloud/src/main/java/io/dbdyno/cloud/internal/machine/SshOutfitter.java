package io.dbdyno.cloud.internal.machine;

import io.dbdyno.cloud.internal.fleet.Outfitter;
import io.dbdyno.cloud.internal.fleet.Time;
import io.dbdyno.internal.run.Context;

/** Outfits machines through cloud-init and SSH. */
@SuppressWarnings("DoNotCallSuggester")
public final class SshOutfitter {
    private SshOutfitter() {}

    public static Outfitter create(Context context, Time time) {
        throw new UnsupportedOperationException();
    }
}
