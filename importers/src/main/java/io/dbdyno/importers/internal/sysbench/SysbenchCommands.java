package io.dbdyno.importers.internal.sysbench;

import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.source.ImportedProfile;
import io.dbdyno.importers.internal.source.OtherCommands;
import io.dbdyno.importers.internal.source.RunGroups;
import io.dbdyno.importers.internal.source.ScriptRuns;
import io.dbdyno.importers.internal.source.Source;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.model.ExperimentKeys;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profile;
import io.dbdyno.internal.target.jdbc.JdbcKeys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes one profile of sysbench's commands. Runs that differ become user counts or variants, and repeats become trials. */
public final class SysbenchCommands {
    private static final int MAX_CHARACTERS = 1 << 20;
    static final int MAX_COMMANDS = 2000;
    private static final String COMMAND_LINE = "the sysbench command";
    private static final String RAND_TYPE = "workload.rand-type";
    private static final Pattern VERB = Pattern.compile("\\b(run|prepare)\\b");
    private static final Pattern PROGRAM = Pattern.compile("(?i)\\bsysbench|\\.lua\\b");
    /** What {@code prepare} decides, whatever {@code run} is told. */
    private static final List<String> OF_THE_TABLES = List.of(
            "workload.secondary", "workload.create-secondary", "workload.mysql-storage-engine", "workload.auto-inc");

    private final Passwords passwords;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<Flags> lines = new ArrayList<>();
    private final OtherCommands others = new OtherCommands();

    private SysbenchCommands(Passwords passwords) {
        this.passwords = passwords;
    }

    /** Whether a shell file's text, outside its comments, names sysbench and one of its verbs. */
    public static boolean recognises(String text) {
        List<String> lines = text.lines()
                .filter(line -> !line.stripLeading().startsWith("#"))
                .toList();
        return lines.stream().anyMatch(PROGRAM.asPredicate()) && lines.stream().anyMatch(VERB.asPredicate());
    }

    /** Where a sysbench command starts among a command line's words, if one does. */
    public static OptionalInt start(List<String> words) {
        return IntStream.range(0, words.size())
                .filter(at -> words.get(at).matches("(?s)((\\S*/)?sysbench|\\S*\\.lua)\\s+.*--.*")
                        || (ShellFile.isSysbench(words.get(at))
                                && words.stream()
                                        .skip(at + 1L)
                                        .anyMatch(word -> word.matches("(?s)--.*|run|prepare|cleanup"))))
                .findFirst();
    }

    /** @param words a command that follows the files, from the program's name on; or none */
    public static ImportedProfile read(
            List<Source> files, List<String> words, Map<String, String> environment, Passwords passwords) {
        SysbenchCommands all = new SysbenchCommands(passwords);
        files.forEach(source -> all.addFile(source.text(), source.file().toString(), environment));
        if (words.size() == 1) {
            all.addFile(words.get(0), COMMAND_LINE, environment);
        } else if (!words.isEmpty()) {
            SysbenchCommand.refuseTpcc(COMMAND_LINE, words);
            all.add(COMMAND_LINE, ShellFile.given(words), COMMAND_LINE);
        }
        boolean latest = SysbenchCommand.areLatest(all.lines);
        List<SysbenchCommand> commands = all.lines.stream()
                .flatMap(flags -> SysbenchCommand.of(flags, latest).stream())
                .toList();
        if (commands.isEmpty()) {
            throw new BadInputException(
                    (files.isEmpty() ? "The command line" : files.get(0).file())
                            + " holds no 'run' or 'prepare' of sysbench.\nWrite it like: sysbench oltp_read_write --threads=16 run");
        }
        all.others.check().ifPresent(all.warnings::add);
        return all.profile(commands);
    }

    private void addFile(String text, String source, Map<String, String> environment) {
        if (text.length() > MAX_CHARACTERS) {
            throw new BadInputException(source + " is larger than the limit of " + Units.bytes(MAX_CHARACTERS)
                    + " for a shell file.\nCheck that it is the file you meant.");
        }
        ShellFile file = new ShellFile(text, source, environment, others);
        List<ShellFile.Call> calls = file.calls();
        if (calls.size() > MAX_COMMANDS) {
            throw new BadInputException(source + " runs sysbench more than " + MAX_COMMANDS + " times.\nSplit it.");
        }
        boolean anyRead = calls.stream().anyMatch(call -> call.measures() && !call.unread());
        for (int at = 0; at < calls.size(); at++) {
            if (calls.get(at).inBackground() && at + 1 < calls.size()) {
                throw new BadInputException(
                        calls.get(at).where()
                                + ": sysbench runs in the background, beside the next one.\nImport them one at a time; dbdyno runs one workload at once.");
            }
            if (calls.get(at).measures() && calls.get(at).unread() && anyRead) {
                warnings.add(
                        calls.get(at).where() + ": the run's report is thrown away, so it is left out as a warm-up."
                                + " Set 'rampup' long enough to fill the cache.");
            } else {
                add(calls.get(at).where(), calls.get(at).words(), source);
            }
        }
    }

    private void add(String where, List<String> words, String source) {
        lines.add(new Flags(where, ConfigFile.expand(words, where, Path.of(source), warnings), passwords, warnings));
    }

    private ImportedProfile profile(List<SysbenchCommand> commands) {
        ScriptRuns runs = new ScriptRuns();
        Optional<SysbenchCommand> load =
                commands.stream().filter(command -> !command.measures()).findFirst();
        Map<Object, Long> loads = new HashMap<>();
        for (SysbenchCommand command : commands) {
            Object url = command.keys().getOrDefault(JdbcKeys.URL.name(), "");
            if (command.measures()) {
                Map<String, Object> keys =
                        load.map(prepare -> onTables(command, prepare)).orElse(command.keys());
                if (!runs.series().contains(keys)) {
                    validate(keys, command);
                }
                runs.add(keys, command.threads(), loads.getOrDefault(url, 0L));
            } else {
                load = Optional.of(command);
                loads.merge(url, 1L, Long::sum);
            }
        }
        if (runs.series().isEmpty()) {
            validate(load.orElseThrow().keys(), load.orElseThrow());
            warnings.add("There is no 'run', so the profile has the data and dbdyno's own users and times.");
            return new ImportedProfile(Plan.nested(load.orElseThrow().keys()), List.copyOf(warnings));
        }
        Map<String, Object> keys = runs.profile(
                (own, number) -> own.isEmpty() ? "defaults" : RunGroups.label(own, own.keySet().stream()),
                warnings::add);
        int repeats = runs.repeats().getMax();
        if (repeats > 1) {
            keys.put(ExperimentKeys.TRIALS.name(), repeats);
        }
        return new ImportedProfile(keys, List.copyOf(warnings));
    }

    private static Map<String, Object> onTables(SysbenchCommand run, SysbenchCommand prepare) {
        Map<String, Object> keys = new LinkedHashMap<>(run.keys());
        if (keys.containsValue("bulk_insert") || prepare.keys().containsValue("bulk_insert")) {
            return keys;
        }
        Map.of("workload.tables", 1, "workload.table-size", 10_000).forEach((size, fallback) -> {
            if (!keys.getOrDefault(size, fallback).equals(prepare.keys().getOrDefault(size, fallback))) {
                throw new BadInputException(
                        run.where() + ": the run's --tables or --table-size is not that of the 'prepare' at "
                                + prepare.where() + ".\nGive both the same; dbdyno loads what it measures.");
            }
        });
        for (String name : OF_THE_TABLES) {
            keys.compute(name, (same, own) -> prepare.keys().get(name));
        }
        Object loaded = prepare.keys().getOrDefault(RAND_TYPE, keys.containsKey(RAND_TYPE) ? "special" : null);
        if (loaded != null && !loaded.equals(keys.getOrDefault(RAND_TYPE, "special"))) {
            keys.put("workload.prepare-rand-type", loaded);
        }
        return keys;
    }

    private void validate(Map<String, Object> keys, SysbenchCommand command) {
        Profile profile = Profile.EMPTY.set(Keys.USERS.name(), Integer.toString(command.threads()), command.where());
        for (Map.Entry<String, Object> key : keys.entrySet()) {
            profile = profile.set(key.getKey(), key.getValue().toString(), command.where());
        }
        Planner.plan(profile, passwords);
    }
}
