package io.dbdyno.internal.target;

import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.DataShare;
import io.dbdyno.internal.engine.server.Server;
import io.dbdyno.internal.engine.server.ServerConfig;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.model.Warning;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.cpu.CpuList;
import io.dbdyno.internal.trial.cpu.Taskset;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Configures a managed server for an experiment's variants and runs their trials on it, on the server's own machine. */
public final class ManagedTrials {
    private static final int LONGEST_LOG = 200_000;

    private final List<Variant> variants;
    private final int connections;
    private final LoadGenerator generator;
    private final Context context;
    private final Map<Variant, Long> dataBytes = new HashMap<>();
    private final Set<String> said = new HashSet<>();

    /** The number of connections is the same for every variant, so that they differ only in what was varied. */
    public ManagedTrials(List<Variant> variants, int connections, LoadGenerator generator, Context context) {
        this.generator = generator;
        this.variants = variants;
        this.connections = connections;
        this.context = context;
    }

    /**
     * What the variant's server is started with. Each departure from the user's options is announced once.
     *
     * @param occasion names this start among the variant's, for {@code {trial}} in the wrapper
     */
    public ServerConfig config(Variant variant, Binaries binaries, String occasion) {
        Settings settings = variant.settings();
        FittedOptions fitted = binaries.fit(options(variant));
        fitted.notices().forEach(this::sayOnce);
        CpuList cpus = PinningKeys.cpus(settings, PinningKeys.SERVER_CPUS);
        CpuList shared = cpus.sharedWith(PinningKeys.cpus(settings, PinningKeys.CLIENT_CPUS));
        if (shared.pins() && generator instanceof LocalGenerator) {
            sayOnce("target.server-cpus and target.client-cpus overlap in " + shared
                    + ", where server and client will compete.");
        }
        String label = "variant-" + (variants.indexOf(variant) + 1) + "-" + occasion;
        List<String> wrapper = new ArrayList<>(Taskset.prefix(cpus));
        wrapper(settings).forEach(word -> wrapper.add(word.replace("{trial}", label)));
        return new ServerConfig(
                binaries, fitted.options(), connections, List.copyOf(wrapper), PinningKeys.environment(settings));
    }

    /**
     * Starts the stopped server on the data that it has, and the trial on it. The server ends with the trial.
     *
     * @param database its name
     */
    public RunningTrial start(TrialSpec trial, Server server, Binaries binaries, String database)
            throws IOException, InterruptedException {
        Variant variant = trial.variant();
        ServerConfig config = config(variant, binaries, "trial-" + trial.block());
        server.start(config);
        RunningTrial running;
        try {
            Endpoint own = server.endpoint(database);
            LoadedState.in(server.placement().data())
                    .resume(Engine.of(own.url()).open(own, false), binaries.schemas());
            running = generator.start(
                    trial,
                    new LoadGenerator.Started(
                            server.endpoint(database, variant.settings()),
                            server.pid(),
                            Map.of("server.sha256", binaries.sha256()),
                            config.options(),
                            text(server.placement().log())));
        } catch (IOException | InterruptedException | RuntimeException e) {
            end(server, variant);
            throw e;
        }
        return running.releasing(() -> end(server, variant))
                .amended(record -> record.plusWarnings(variedInVain(variant, variants, binaries.fit(options(variant))))
                        .plusEvidence(Map.of(
                                "server.cnf", text(server.placement().optionFile()),
                                "server.log", text(server.placement().log()))));
    }

    private void end(Server server, Variant variant) {
        server.death().ifPresent(context::notice);
        if (!wrapper(variant.settings()).isEmpty() && !server.finish()) {
            context.notice("The wrapper had not finished when it was ended, so its output may be incomplete.");
        }
        // Left running, it would write its dirty pages during another target's trial.
        server.kill();
    }

    /** Options that set this variant apart from another, but that its server never saw. */
    public static List<Warning> variedInVain(Variant variant, List<Variant> variants, FittedOptions fitted) {
        ServerOptions asked = ServerOptions.of(variant.settings());
        return fitted.changes().stream()
                .filter(change -> change.lost() && isVaried(change.name(), asked, variants))
                .map(change -> CheckedTrial.ignored(
                        variant,
                        asked,
                        change.name(),
                        "differs between the variants, but is not in effect: " + change.outcome()
                                + ". The comparison says nothing about it; vary something else."))
                .toList();
    }

    /** Told how large the variant's data turned out. Until then, a share of it is taken of an estimate. */
    public void loaded(Variant variant, long bytes) {
        dataBytes.put(variant, bytes);
        DataShare.explain(ServerOptions.of(variant.settings()), bytes).forEach(this::sayOnce);
    }

    private ServerOptions options(Variant variant) {
        Settings settings = variant.settings();
        return DataShare.resolve(
                ServerOptions.of(settings),
                dataBytes.computeIfAbsent(
                        variant,
                        absent -> ConfiguredWorkload.of(settings).data().estimatedBytes()));
    }

    private static boolean isVaried(String name, ServerOptions asked, List<Variant> variants) {
        return variants.stream()
                .map(other -> ServerOptions.of(other.settings()).values().get(name))
                .anyMatch(values -> !Objects.equals(values, asked.values().get(name)));
    }

    private static List<String> wrapper(Settings settings) {
        return settings.find(PinningKeys.WRAPPER).orElse(List.of());
    }

    /** Read as a stream, which an interrupt does not close. */
    private String text(Path file) throws InterruptedException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            String head = new String(in.readNBytes(LONGEST_LOG / 2), StandardCharsets.UTF_8);
            long skipped = in.skip(Math.max(0, file.toFile().length() - LONGEST_LOG));
            String tail = new String(in.readNBytes(LONGEST_LOG), StandardCharsets.UTF_8);
            return context.passwords()
                    .redact(head + (skipped > 0 ? "\n[" + skipped + " bytes left out]\n" : "") + tail);
        } catch (IOException e) {
            throw Folders.failure(context.cacheDir(), e);
        }
    }

    private void sayOnce(String notice) {
        if (said.add(notice)) {
            context.notice(notice);
        }
    }
}
