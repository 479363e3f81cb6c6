package io.dbdyno.importers.internal.script;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The keys, by dotted name, with which dbdyno does the work of one vurun. */
final class RunKeys {
    private static final int MOST_CONNECTIONS = 10_000;
    private static final int MOST_MINUTES = 525_600;
    private static final List<String> ADDRESS = List.of("host", "port", "dbase");
    private static final List<String> SCHEMA =
            List.of("count_ware", "num_vu", "partition", "history_pk", "storage_engine");

    private final HammerCommands.Run run;
    private final HammerOptions driver;
    private final ScriptWarnings warnings;
    private final Map<String, Object> keys = new LinkedHashMap<>();

    RunKeys(HammerCommands.Run run, ScriptWarnings warnings) {
        this.run = run;
        this.driver = run.driver();
        this.warnings = warnings;
    }

    /** Each asynchronous client is a user of ours. */
    int users() {
        long users = (long) run.users()
                * (driver.flag("async_scale") ? driver.whole("async_client", 1, MOST_CONNECTIONS) : 1);
        if (users > (driver.flag("keyandthink") ? MOST_CONNECTIONS : 1_000_000)) {
            throw run.place()
                    .error(
                            users + " users with a connection each are more than dbdyno runs.",
                            "Import it with fewer, then raise 'users' in the profile. Thinking users share 'connections'.");
        }
        return (int) users;
    }

    /** All but the users and the target. */
    Map<String, Object> keys() {
        refuseWhatIsMissing();
        HammerOptions schema = schema();
        keys.put("workload.name", "tprocc");
        keys.put("workload.warehouses", schema.whole("count_ware", 1, 100_000));
        keys.put("workload.warehouse-choice", driver.flag("allwarehouse") ? "all" : "random");
        keys.put("workload.calls", calls());
        keys.put("workload.partition", schema.flag("partition"));
        if (schema.flag("history_pk")) {
            keys.put("workload.history-key", true);
        }
        if (schema.isSet("storage_engine")) {
            if (!schema.text("storage_engine").matches("[A-Za-z]\\w{0,63}")) {
                throw schema.error("storage_engine", "is not the name of a storage engine.", "Correct it.");
            }
            keys.put("workload.storage-engine", schema.text("storage_engine").toLowerCase(Locale.ROOT));
        }
        keys.put("rampup", driver.whole("rampup", 0, MOST_MINUTES) + "m");
        keys.put("duration", driver.whole("duration", 1, MOST_MINUTES) + "m");
        if (schema.isSet("num_vu")) {
            keys.put("loaders", Math.min(256, schema.whole("num_vu", 1, 1_000_000)));
        }
        if (driver.flag("keyandthink")) {
            keys.put("think-time", "standard");
            // The pool is never larger than the users, so each gets a connection as in HammerDB.
            keys.put("connections", MOST_CONNECTIONS);
        }
        noteDifferences();
        return keys;
    }

    private void refuseWhatIsMissing() {
        if (run.latest().dialect() != driver.dialect()) {
            throw run.place()
                    .error(
                            "the driver was loaded for another database.",
                            "Put loadscript after 'dbset db' and the settings.");
        }
        if (!driver.text("driver").equals("timed")) {
            throw driver.error("driver", "is 'test', which measures nothing.", "Set it to 'timed'.");
        }
        for (String key : List.of("connect_pool", "oracompat", "cituscompat")) {
            if (driver.flag(key)) {
                throw driver.error(key, "is on, and dbdyno has no such mode.", "Set it to false to import the rest.");
            }
        }
        if (driver.isSet("tspace") && !driver.text("tspace").equals("pg_default")) {
            throw driver.error(
                    "tspace",
                    "names a tablespace, which dbdyno does not choose.",
                    "Create the database in it, and leave the key out.");
        }
    }

    /** HammerDB's driver takes the data as it finds it, whatever count_ware says by then. */
    private HammerOptions schema() {
        HammerOptions latest = run.latest();
        Optional<HammerOptions> built =
                run.builds().stream().filter(this::sameDatabase).reduce((first, second) -> second);
        if (built.isPresent()
                && !built.get()
                        .get("count_ware")
                        .value()
                        .equals(latest.get("count_ware").value())) {
            warnings.add(latest.about(
                    "count_ware", "is set after buildschema, so the profile has the size that was built."));
        }
        if (built.isEmpty() && !latest.isSet("count_ware")) {
            warnings.add(latest.about(
                    "count_ware",
                    "is not set, so the profile has HammerDB's default of 1 warehouse."
                            + " For data that is there already, import the build script too, or give --warehouses."));
        }
        return built.orElse(latest);
    }

    /** How often the run's database has been built before it. */
    long builds() {
        return run.builds().stream().filter(this::sameDatabase).count();
    }

    private boolean sameDatabase(HammerOptions build) {
        return build.dialect() == driver.dialect()
                && ADDRESS.stream()
                        .allMatch(key ->
                                build.get(key).value().equals(driver.get(key).value()));
    }

    private String calls() {
        if (driver.flag("no_stored_procs")) {
            return "sql";
        }
        if (driver.dialect() == HammerDatabase.POSTGRES && !driver.flag("storedprocs")) {
            warnings.add(driver.about(
                    "storedprocs",
                    "is false, so HammerDB calls functions. dbdyno calls procedures, prepared as those are,"
                            + " and does not run on a schema that has functions."));
            return "binary";
        }
        if (driver.flag("prepared")) {
            warnings.add(driver.about(
                    "prepared",
                    "sends PREPARE and EXECUTE as text. The profile has text calls, whose round trips are nearest."));
        }
        return "text";
    }

    private void noteDifferences() {
        for (String key : driver.settings().keySet()) {
            if (!SCHEMA.contains(key)
                    && !driver.get(key).value().equals(run.latest().get(key).value())) {
                warnings.add(run.latest()
                        .about(
                                key,
                                "is set after the driver was loaded, so HammerDB would have run with the earlier value,"
                                        + " as the profile does. Put loadscript after it."));
            }
        }
        if (driver.get("total_iterations").value() instanceof String most && most.matches("\\d{1,7}")) {
            warnings.add(driver.about(
                    "total_iterations",
                    "stops each of HammerDB's users after " + most + " transactions. dbdyno's run to the end."));
        }
        for (String key : List.of("purge", "vacuum")) {
            if (driver.isSet(key)
                    && !TclExpression.truth(driver.get(key).value().toString()).equals(Optional.of(false))) {
                warnings.add(
                        driver.about(
                                key,
                                "is left out: dbdyno does no such work after a trial. 'idle' gives the server time before one."));
            }
        }
    }
}
