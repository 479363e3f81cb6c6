package io.dbdyno.cloud.internal.ssh;

import static java.util.Objects.requireNonNull;

import io.dbdyno.BadInputException;
import io.dbdyno.cloud.internal.host.AgentLocation;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.target.jdbc.JdbcKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The hosts of a variant. Variants with equal layouts share their agents.
 *
 * @param server absent for a server that is given by URL
 * @param client absent if the load generator runs beside the server
 */
record HostLayout(Optional<SshAddress> server, Optional<SshAddress> client, Optional<String> address) {
    private static final String LOOPBACK = "127.0.0.1";

    static HostLayout of(Settings settings) {
        return new HostLayout(
                settings.find(SshKeys.HOST).map(host -> SshAddress.of(host, settings)),
                settings.find(JdbcKeys.CLIENT).map(host -> SshAddress.of(host, settings)),
                settings.find(SshKeys.ADDRESS));
    }

    List<SshAddress> places() {
        return Stream.concat(server.stream(), client.stream()).toList();
    }

    /** The server's location, with the address that it is to listen on. */
    AgentLocation serverLocation(Map<SshAddress, AgentLocation> claimed) {
        AgentLocation location = requireNonNull(claimed.get(server.orElseThrow()));
        String listening =
                address.orElseGet(() -> client.filter(other -> !server.get().equals(other))
                        .map(other -> reachable(location, requireNonNull(claimed.get(other))))
                        .orElse(LOOPBACK));
        return new AgentLocation(location.host(), location.directory(), location.java(), listening);
    }

    /** Through a tunnel, a login arrives at loopback, where no other host can follow. */
    private static String reachable(AgentLocation server, AgentLocation client) {
        String address = server.address();
        if (!address.matches("[\\p{XDigit}.:]+") || (isLoopback(address) && !isLoopback(client.address()))) {
            throw new BadInputException("The address at which " + client.host().name() + " reaches "
                    + server.host().name() + " cannot be worked out.\nSet target.address to it.");
        }
        return address;
    }

    private static boolean isLoopback(String address) {
        return address.startsWith("127.") || address.equals("::1");
    }
}
