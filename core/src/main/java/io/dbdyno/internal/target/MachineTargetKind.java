package io.dbdyno.internal.target;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.key.Settings;
import java.util.Optional;

/** A kind of target that runs dbdyno on the server's machine, and so also runs a workload that needs no database. */
public interface MachineTargetKind extends TargetKind {
    /** The version of the server that would be started, where that is known without starting or asking one. */
    default Optional<String> serverVersion(Settings settings, Context context) {
        return settings.find(ServerKeys.VERSION);
    }
}
