package io.dbdyno.cloud.internal.agent;

import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.LoadGenerator;
import io.dbdyno.internal.trial.TrialSpec;

/** What the server's agent asks of the client's: the methods of {@link LoadGenerator} across a link. */
public interface GeneratorCalls extends TrialCalls {
    void preflight(Variant variant, Endpoint server) throws InterruptedException;

    /** Gives the trial's number. */
    int start(TrialSpec trial, LoadGenerator.Started server) throws InterruptedException;
}
