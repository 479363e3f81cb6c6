package io.dbdyno.internal.target.embedded;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Sha256;
import io.dbdyno.internal.cache.CacheLayout;
import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.managed.LoadedData;
import io.dbdyno.internal.target.managed.LoadedState;
import io.dbdyno.internal.target.managed.ManagedTarget;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.workload.BareWork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A trial's data, restored where it outlasts this process and a reboot. The target is on an {@link EmbeddedHost}. */
public record RestoredCopy(ManagedTarget target, Context context) {

    static Path folder(Context context) {
        return context.cacheDir().resolve(CacheLayout.RESTORED);
    }

    /** Restores and flushes the data. Gives the receipt for {@link #start}. */
    public String make(Variant variant) throws InterruptedException {
        if (BareWork.of(variant.settings()).isPresent()) {
            return "";
        }
        try {
            Folders.delete(folder(context));
            Files.move(((EmbeddedServer) target.restore(variant)).placement().data(), folder(context));
            Folders.flush(folder(context));
            return receipt();
        } catch (IOException e) {
            throw Folders.failure(context.cacheDir(), e);
        }
    }

    /** Starts the trial on the copy that an earlier process made. Only the server reads it, so it stays as cold as it is. */
    public RunningTrial start(TrialSpec trial, String receipt) throws InterruptedException {
        if (BareWork.of(trial.variant().settings()).isPresent()) {
            return target.start(trial);
        }
        Path folder = folder(context);
        try {
            if (!receipt().equals(receipt)) {
                throw new DbdynoException("The data that was restored in " + folder
                        + " is gone or has changed.\nKeep that folder on a disk that is mounted again after a reboot.");
            }
            context.step("starting " + target.build(trial.variant()).description() + " on the restored data");
            return target.start(
                    trial,
                    new LoadedData(
                            (server, config) -> ((EmbeddedServer) server).moveIn(folder), LoadedState.in(folder)));
        } catch (IOException e) {
            throw Folders.failure(context.cacheDir(), e);
        }
    }

    private String receipt() throws IOException {
        return Sha256.of(Folders.sizes(folder(context)).toString());
    }
}
