package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.engine.Roster;
import io.dbdyno.internal.probe.ServerMachine;
import io.dbdyno.internal.profile.Key;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The server that a trial runs on.
 *
 * @param serverPid its process, if that is on this machine
 * @param reset whether the data is as it was loaded
 * @param environment facts that only the target knows, such as the hash of the server's binary
 * @param serverMachine its machine, if that is another one and can be sampled
 * @param roster where the trial leaves those of its sessions that may still be on the server
 */
public record Site(
        Database database,
        OptionalLong serverPid,
        boolean reset,
        Map<String, String> environment,
        Optional<ServerMachine> serverMachine,
        Roster roster) {
    public static final Key<Boolean> SEVERAL_SERVERS = Key.flag(
            "target.several-servers",
            "the address is meant to lead to several servers, as a balancer's does; by default only a load-balancing URL is");

    public Site(
            Database database,
            OptionalLong serverPid,
            boolean reset,
            Map<String, String> environment,
            Optional<ServerMachine> serverMachine) {
        this(database, serverPid, reset, environment, serverMachine, new Roster(database.engine()));
    }

    public Site(Database database, OptionalLong serverPid, boolean reset, Map<String, String> environment) {
        this(database, serverPid, reset, environment, Optional.empty());
    }
}
