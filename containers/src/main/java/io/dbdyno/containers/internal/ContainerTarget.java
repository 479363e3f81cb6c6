package io.dbdyno.containers.internal;

import static java.util.Objects.requireNonNull;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.server.DataShare;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.CheckedTrial;
import io.dbdyno.internal.target.LoadedState;
import io.dbdyno.internal.target.ManagedTrials;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.Site;
import io.dbdyno.internal.trial.TrialRunner;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.shape.Shape;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.DataSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads each data set once, and gives every trial a new container with a copy of it. One container runs at a time. */
final class ContainerTarget implements OpenTarget {
    /** Beside the users or loaders: our own for watching a trial, and room for someone to look in. */
    private static final int SPARE_CONNECTIONS = 20;

    private final Docker docker;
    private final List<Variant> variants;
    private final Context context;
    private final ContainerServer own;
    /** The same for every variant, so that the variants differ only in what was varied. */
    private final int connections;

    private final Map<String, ServerImage> images = new HashMap<>();
    private final Map<ContainerResident, Archive> borrowed = new HashMap<>();
    private final Map<Object, Archive> archives = new HashMap<>();
    private final Map<Object, LoadedState> states = new HashMap<>();
    private final Map<Variant, Prepared> prepared = new HashMap<>();
    private final Set<String> said = new HashSet<>();

    private record Prepared(
            ContainerServer server, ServerImage image, FittedOptions fitted, Archive data, LoadedState state) {}

    ContainerTarget(Docker docker, List<Variant> variants, Context context) {
        this.docker = docker;
        this.variants = variants;
        this.context = context;
        this.own = new ContainerServer(docker);
        boolean shared =
                variants.stream().anyMatch(variant -> variant.settings().has(ServerKeys.RUNNING));
        this.connections = SPARE_CONNECTIONS
                + (shared ? ContainerResident.POOL_CONNECTIONS : 0)
                + variants.stream()
                        .mapToInt(variant -> Math.max(
                                new Shape(variant.settings()).mostConnections(), Keys.loaders(variant.settings())))
                        .max()
                        .orElse(0);
    }

    @Override
    public void prepare(Variant variant) throws InterruptedException {
        Settings settings = variant.settings();
        ContainerResident resident =
                settings.has(ServerKeys.RUNNING) ? (ContainerResident) settings.get(ServerKeys.RUNNING) : null;
        ServerImage image = image(settings.get(ContainerTargetKind.IMAGE), resident);
        ContainerServer server = resident == null ? own : resident.server();
        context.passwords().hide(server.password());
        Archive base = resident == null ? null : borrow(resident);
        ConfiguredWorkload work = ConfiguredWorkload.of(settings);
        ServerOptions asked = ServerOptions.of(settings);
        FittedOptions fitted = image.fit(DataShare.resolve(asked, work.data().estimatedBytes()));
        if (resident != null) {
            resident.requireMadeFor(fitted.options());
        }
        Object key = List.of(server, image.image().id(), image.shaping(fitted.options()), identity(work.data()));
        Archive data = archives.get(key);
        try (server) {
            // The variant's options and users are tried first, so that a mistake costs no load.
            context.step("starting " + image.description());
            server.start(image, fitted.options(), connections, data == null ? base : data);
            server.createDatabase(fitted.options());
            TrialRunner.preflight(variant, database(server));
            if (data == null) {
                server.restart(image.optionFile(image.forLoading(fitted.options()), connections));
                states.put(
                        key,
                        LoadedState.load(work, database(server), image.schemas(), Keys.loaders(settings), context));
                context.step("copying the data out of the container");
                data = server.store(fitted.options(), context.cacheDir());
                archives.put(key, data);
            }
        }
        LoadedState state = requireNonNull(states.get(key));
        long bytes = state.bytes();
        FittedOptions sized = image.fit(DataShare.resolve(asked, bytes));
        Stream.concat(sized.notices().stream(), DataShare.explain(asked, bytes).stream())
                .filter(said::add)
                .forEach(context::notice);
        prepared.put(variant, new Prepared(server, image, sized, data, state));
    }

    @Override
    public RunningTrial start(TrialSpec trial) throws InterruptedException {
        if (!prepared.containsKey(trial.variant())) {
            prepare(trial.variant());
        }
        Prepared ready = requireNonNull(prepared.get(trial.variant()));
        Image image = ready.image().image();
        ServerOptions options = ready.fitted().options();
        String optionFile = ready.image().optionFile(options, connections);
        // Left running, the server would write its dirty pages during another one's trial.
        ContainerServer server = ready.server();
        try {
            context.step("restoring the data and starting " + ready.image().description());
            server.start(ready.image(), options, connections, ready.data());
            ready.state().resume(database(server), ready.image().schemas());
            // No process id: the server may be in a virtual machine, so its CPU is unknown and this machine counts as
            // the client's.
            Site site = new Site(
                    database(server),
                    OptionalLong.empty(),
                    true,
                    Map.of("server.image", image.name(), "server.imageDigest", image.digest()));
            String log = server.log();
            return CheckedTrial.start(trial, site, options, Optional.of(log), context)
                    .amended(record -> record.plusWarnings(
                                    ManagedTrials.variedInVain(trial.variant(), variants, ready.fitted()))
                            .plusEvidence(Map.of(
                                    "server.cnf",
                                    optionFile,
                                    "server.log",
                                    context.passwords().redact(lastWords(server).orElse(log)))))
                    .releasing(server::close);
        } catch (InterruptedException | RuntimeException e) {
            try (server) {
                throw e;
            }
        }
    }

    @Override
    public void close() {
        List<Runnable> steps = new ArrayList<>(List.of(own::close));
        borrowed.keySet().forEach(resident -> steps.add(resident::takeBack));
        archives.values().forEach(archive -> steps.add(archive::close));
        borrowed.clear();
        archives.clear();
        runAll(steps.iterator());
    }

    private static void runAll(Iterator<Runnable> steps) {
        if (steps.hasNext()) {
            try {
                steps.next().run();
            } finally {
                runAll(steps);
            }
        }
    }

    /** The log after a trial. A trial that has been measured is kept even if the engine no longer answers. */
    private Optional<String> lastWords(ContainerServer server) {
        try {
            server.death().ifPresent(context::notice);
            return Optional.of(server.log());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (DbdynoException e) {
            context.notice(String.valueOf(e.getMessage()));
        }
        return Optional.empty();
    }

    private ServerImage image(String name, @Nullable ContainerResident resident) throws InterruptedException {
        if (resident != null) {
            if (!resident.image().image().name().equals(name)) {
                throw new BadInputException("A database that is running cannot change its image to " + name
                        + ".\nCompare targets that have not been started, or start one for each image.");
            }
            return resident.image();
        }
        ServerImage image = images.get(name);
        if (image == null) {
            context.step("getting the image " + name);
            image = ServerImage.of(docker.pull(name));
            images.put(name, image);
        }
        return image;
    }

    private Archive borrow(ContainerResident resident) throws InterruptedException {
        Archive held = borrowed.get(resident);
        if (held == null) {
            context.step("setting the database's data aside");
            held = resident.lend(context.cacheDir());
            borrowed.put(resident, held);
        }
        return held;
    }

    private static Object identity(DataSet data) {
        return data.unmarked().orElseGet(() -> List.of(data.workload(), data.size(), data.layout(), data.seed()));
    }

    private static ServerDatabase database(ContainerServer server) {
        return Engine.of(server.endpoint().url()).open(server.endpoint(), false);
    }
}
