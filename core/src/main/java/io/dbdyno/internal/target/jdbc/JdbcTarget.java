package io.dbdyno.internal.target.jdbc;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.data.DataStore;
import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.profile.Keys;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.result.TrialRecord;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.server.ServerOptions;
import io.dbdyno.internal.target.CheckedTrial;
import io.dbdyno.internal.target.NoiseKeys;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.Site;
import io.dbdyno.internal.trial.TrialRunner;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.workload.Work;
import io.dbdyno.internal.workload.WorkloadKind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The user's own databases, each locked from its first use to the end of the experiment. */
final class JdbcTarget implements OpenTarget {
    private final List<Variant> variants;
    private final Function<Settings, Database> databases;
    private final Context context;
    private final UUID run = UUID.randomUUID();
    private final Map<Settings, HeldDatabase> held = new LinkedHashMap<>();
    /** Databases that we loaded, and that no trial has used since. */
    private final Set<Database> fresh = new HashSet<>();

    private @Nullable SetUps setUps;

    JdbcTarget(List<Variant> variants, Function<Settings, Database> databases, Context context) {
        this.variants = variants;
        this.databases = databases;
        this.context = context;
    }

    @Override
    public void prepare(Variant variant) throws InterruptedException {
        Settings settings = variant.settings();
        HeldDatabase server = hold(settings);
        server.recovery().whenReady(settings, () -> {
            TrialRunner.preflight(variant, server.database());
            return true;
        });
        if (!settings.section(Keys.SERVER).isEmpty()) {
            context.notice(
                    "The server.* options are not applied, only checked: dbdyno never configures a server given by URL.");
        }
        Work work = WorkloadKind.of(settings).configure(settings);
        if (work.data().unmarked().isPresent()) {
            if (settings.get(JdbcKeys.RELOAD) && !work.data().isLoadable() && !work.onlyReads()) {
                throw new BadInputException(
                        "target.reload=true would reset nothing, because the workload has no set-up.\n"
                                + "Give it a set-up that builds its tables, or leave target.reload out.");
            }
            if (setUps == null) {
                setUps = new SetUps(variants, this::hold);
            }
            if (setUps.claim(variant)) {
                server.load(work, settings);
            }
            return;
        }
        if (settings.get(JdbcKeys.RELOAD)) {
            server.approveLoad(work, settings);
            if (DataStore.isOwn(work, server.database())) {
                // Its trial loads it, so rows that earlier trials deleted are no obstacle.
                return;
            }
        }
        if (DataStore.needsLoad(work, server.database(), context)) {
            load(server, work, settings);
        }
        server.approveWrites(work, settings);
    }

    @Override
    public TrialRecord run(TrialSpec trial) throws InterruptedException {
        Settings settings = trial.variant().settings();
        HeldDatabase server = hold(settings);
        Database database = server.database();
        Recovery recovery = server.recovery();
        Work work = WorkloadKind.of(settings).configure(settings);
        // The data is looked at before every trial: another variant may have replaced it.
        boolean stale = settings.get(JdbcKeys.RELOAD) && !fresh.contains(database);
        boolean marked = work.data().unmarked().isEmpty();
        if (recovery.whenReady(
                settings,
                () -> marked ? stale || DataStore.needsLoad(work, database, context) : settings.get(JdbcKeys.RELOAD))) {
            load(server, work, settings);
            server.approveWrites(work, settings);
        }
        // A set-up of the user's runs on whatever is there.
        boolean reset = marked && fresh.contains(database);
        // Two URLs may lead to one database.
        fresh.removeIf(other -> other.name().equalsIgnoreCase(database.name()));
        // A connection lost before the clock starts is thrown, and tried again. One lost later gives an invalid trial.
        return recovery.whenReady(settings, () -> {
            Site site = new Site(database, server.serverPid(), reset, Map.of(), Optional.empty(), recovery.roster());
            return CheckedTrial.run(trial, site, ServerOptions.of(settings), Optional.empty(), context);
        });
    }

    private void load(HeldDatabase server, Work work, Settings settings) throws InterruptedException {
        server.load(work, settings);
        fresh.add(server.database());
    }

    private HeldDatabase hold(Settings settings) {
        return held.computeIfAbsent(
                settings.only(name -> name.startsWith("target.")
                        && !name.equals(JdbcKeys.RELOAD.name())
                        && !name.equals(JdbcKeys.CHANGE_UNMARKED.name())
                        && !name.equals(JdbcKeys.PATIENCE.name())
                        && !name.equals(NoiseKeys.CLIENT_CPUS.name())),
                login -> new HeldDatabase(databases.apply(settings), run, context));
    }

    @Override
    public void close() {
        held.values().forEach(HeldDatabase::close);
        held.clear();
    }
}
