package io.dbdyno.internal.target;

import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialSpec;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What runs the trials on a managed server: this process, or one on another machine. */
public interface LoadGenerator {
    /** Refuses a variant that cannot be run on this server from there. */
    void preflight(Variant variant, Endpoint server) throws InterruptedException;

    RunningTrial start(TrialSpec trial, Started server) throws InterruptedException;

    /**
     * A managed server that is up for a trial.
     *
     * @param pid on its own machine, unless it is in a container
     * @param environment facts that only the target knows
     * @param options those that it was started with
     */
    record Started(
            Endpoint endpoint,
            @Nullable Long pid,
            Map<String, String> environment,
            ServerOptions options,
            String log) {}
}
