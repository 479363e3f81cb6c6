package io.dbdyno.internal.target;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Services;
import io.dbdyno.internal.key.Aspect;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import java.util.List;
import java.util.stream.Stream;

/** A kind of target that can put the load generator of a {@code jdbc} target on a machine of its own. */
public interface ClientTargetKind extends TargetKind {
    Key<String> CLIENT = Key.text("target.client", "where the load generator runs: an SSH destination, or ec2")
            .changes(Aspect.CLIENT);

    /** Whether this value of {@link #CLIENT} names a machine of its kind. */
    boolean hosts(String client);

    /** Those of its keys that then apply. */
    List<Key<?>> clientKeys();

    static Stream<ClientTargetKind> all() {
        return Services.all(TargetKind.class).stream()
                .filter(ClientTargetKind.class::isInstance)
                .map(ClientTargetKind.class::cast);
    }

    /** The kind that runs the variant: its own, or the one that hosts its load generator. */
    static TargetKind running(Settings settings) {
        TargetKind own = TargetKind.of(settings);
        if (own instanceof ClientTargetKind || !settings.has(CLIENT)) {
            return own;
        }
        String client = settings.get(CLIENT);
        return all().filter(kind -> kind.hosts(client))
                .findFirst()
                .orElseThrow(() -> new BadInputException("target.client cannot be '" + client
                        + "'.\nGive an SSH destination such as me@host, or ec2. Both need bench.jar."));
    }
}
