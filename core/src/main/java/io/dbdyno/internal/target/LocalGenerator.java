package io.dbdyno.internal.target;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.Site;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.cpu.Taskset;
import io.dbdyno.internal.trial.probe.ServerMachine;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Generates the load in this process.
 *
 * @param serverMachine present if the server is on another machine
 */
public record LocalGenerator(Optional<ServerMachine> serverMachine, Context context) implements LoadGenerator {
    @Override
    public void preflight(Variant variant, Endpoint server) {
        Taskset.require(PinningKeys.CLIENT_CPUS.name(), PinningKeys.cpus(variant.settings(), PinningKeys.CLIENT_CPUS));
        CheckedTrial.preflight(variant, open(server));
    }

    @Override
    public RunningTrial start(TrialSpec trial, Started server) throws InterruptedException {
        Long process = server.pid();
        OptionalLong pid =
                process == null || serverMachine.isPresent() ? OptionalLong.empty() : OptionalLong.of(process);
        Site site = new Site(open(server.endpoint()), pid, true, server.environment(), serverMachine);
        return CheckedTrial.start(trial, site, server.options(), Optional.of(server.log()), context);
    }

    private ServerDatabase open(Endpoint server) {
        Optional.ofNullable(server.password()).ifPresent(context.passwords()::hide);
        return Engine.of(server.url()).open(server, true);
    }
}
