package io.dbdyno.internal.target.embedded;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.server.Server;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.LoadGenerator;
import io.dbdyno.internal.target.LocalGenerator;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialSpec;
import java.io.IOException;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The embedded servers of one experiment: each one that a program has started, and one for all the other variants. */
final class EmbeddedServers implements OpenTarget {
    private final Map<Optional<RunningEmbeddedServer>, EmbeddedTarget> targets = new LinkedHashMap<>();

    private EmbeddedServers() {}

    static EmbeddedServers open(List<Variant> variants, Context context) throws IOException, InterruptedException {
        EmbeddedServers servers = new EmbeddedServers();
        LoadGenerator generator = new LocalGenerator(Optional.empty(), context);
        try {
            // In one order everywhere, so that two experiments cannot wait for each other.
            for (RunningEmbeddedServer resident : variants.stream()
                    .flatMap(variant -> RunningEmbeddedServer.of(variant.settings()).stream())
                    .distinct()
                    .sorted(Comparator.comparing(each -> each.endpoint().url()))
                    .toList()) {
                servers.targets.put(
                        Optional.of(resident),
                        new EmbeddedTarget(resident.lend(context), variants, generator, context));
            }
            if (variants.stream()
                    .anyMatch(variant ->
                            RunningEmbeddedServer.of(variant.settings()).isEmpty())) {
                servers.targets.put(
                        Optional.empty(), EmbeddedTarget.open(variants, Server.LOOPBACK, generator, context));
            }
            return servers;
        } catch (IOException | InterruptedException | RuntimeException e) {
            try (servers) {
                throw e;
            }
        }
    }

    @Override
    public void prepare(Variant variant) throws InterruptedException {
        of(variant).prepare(variant);
    }

    @Override
    public RunningTrial start(TrialSpec trial) throws InterruptedException {
        targets.values().forEach(EmbeddedTarget::rest);
        return of(trial.variant()).start(trial);
    }

    @Override
    public void close() {
        closeAll(targets.values().iterator());
    }

    private static void closeAll(Iterator<EmbeddedTarget> rest) {
        if (rest.hasNext()) {
            EmbeddedTarget first = rest.next();
            try (first) {
                closeAll(rest);
            }
        }
    }

    private EmbeddedTarget of(Variant variant) {
        return requireNonNull(targets.get(RunningEmbeddedServer.of(variant.settings())));
    }
}
