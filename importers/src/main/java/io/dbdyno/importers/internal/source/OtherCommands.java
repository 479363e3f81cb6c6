package io.dbdyno.importers.internal.source;

import io.dbdyno.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a script runs besides its benchmark. A profile stands for none of it, so runs that it may have given different
 * servers must not be measured as if on one. No message quotes a command, which may hold a password.
 */
public final class OtherCommands {
    private static final int MOST_NAMED = 10;
    private static final int MOST_PLACES = 500;
    private static final Pattern HARMLESS = Pattern.compile(
            "echo|printf|[:!)]|true|false|sleep|mkdir|set|date|cd|do|then|elif|else|\\[\\[?|test|wait|sync|touch|cat|[ez]?grep"
                    + "|g?awk|sed|head|tail|cut|tr|sort|wc|tee|cp|mv|ln|rm|tar|g?zip|ls|d[uf]|free|uptime|ps|top|perf"
                    + "|(io|vm|mp|pid|d)stat|sar|nmon|p?kill(all)?|gnuplot|logger");
    private static final Pattern WRITES_LAST = Pattern.compile("(cp|mv|ln|rm|sed (.* )?-i\\S*) .*");
    private static final Pattern SETTINGS_FILE =
            Pattern.compile(".*(\\.(cnf|conf|cfg|sql|env|ya?ml)|config)|/(etc|sys|proc|var/lib)/(?!.*drop_caches).*");
    private static final Pattern CHANGES = Pattern.compile(
            "\\bset (global|persist|@@)|\\balter (system|table|database|role|user) |\\b(create|drop) (unique )?index "
                    + "|\\binstall (plugin|soname) | --innodb|^sysctl .*=");
    private static final Pattern HOUSEKEEPING = Pattern.compile(
            "(mysql|mariadb|psql)\\S* (.*[ \"'=])?(show|select|status|ping|flush|purge|checkpoint|vacuum|analyze|(create|drop) database)\\b.*"
                    + "|(systemctl restart \\S+|service \\S+ restart)");
    private static final Pattern LOG_NAME = Pattern.compile("(?<!\\S)\\S*?\\.(log|out|txt|csv|json)(?!\\S)");
    private static final Pattern LOOP = Pattern.compile("\\bfor(?:each)?[\\s{(]++(?:set\\s++)?(\\w++)");

    /**
     * One command of a script.
     *
     * @param script the text of its file
     * @param words with all that it reads
     * @param outputs the files that it writes to
     * @param context whatever else it may depend on, such as its environment
     * @param varies whether something that is not known decides if it runs, or what it writes
     */
    public record Command(
            String where,
            int line,
            String script,
            List<String> words,
            List<String> outputs,
            String context,
            boolean varies) {}

    /**
     * What the commands of one place did between two runs.
     *
     * @param digest equal for the same work, and 0 for housekeeping
     * @param certain whether they are known to change the server, and are not just unknown
     */
    private record Effect(Command command, int digest, boolean certain, int runsBefore) {}

    /** @param last the latest effect of each place before the run */
    private record Run(Object identity, Map<String, Effect> last) {}

    private final Map<String, Effect> last = new LinkedHashMap<>();
    private final Set<String> looped = new HashSet<>();
    private final List<Run> runs = new ArrayList<>();

    /** Whether the words hold a statement or an option that changes a server. */
    public static boolean changeServer(List<String> words) {
        return CHANGES.matcher(plain(words)).find();
    }

    public void add(Command command) {
        List<String> words = command.words;
        String text = plain(words).replaceFirst("^(sudo )?(\\S*/)?", "");
        String program = text.split(" ", 2)[0];
        boolean certain = command.outputs.stream().anyMatch(SETTINGS_FILE.asMatchPredicate())
                || (WRITES_LAST.matcher(text).matches()
                        && SETTINGS_FILE.matcher(words.get(words.size() - 1)).matches());
        if (text.matches("(cp|ln) .*")) {
            // What is copied tells one setting from another. Where a copy is kept does not.
            certain |= text.matches(".*(conf|cnf|cfg).*");
            text = text.substring(0, text.lastIndexOf(' '));
        }
        // SQL's SET is not the shell's.
        certain |= program.equals("set") && changeServer(words);
        if (!certain && (program.isEmpty() || HARMLESS.matcher(program).matches())) {
            return;
        }
        certain |= changeServer(words) || changeServer(List.of(command.context));
        int digest = certain
                ? Objects.hash(text, command.context, command.varies ? runs.size() : 0)
                : HOUSEKEEPING.matcher(text).matches()
                        ? 0
                        : Objects.hash(LOG_NAME.matcher(text).replaceAll(""), command.context);
        String place = command.where + certain;
        Effect before = last.get(place);
        if (before != null && before.runsBefore != runs.size()) {
            looped.add(place);
        } else if (before != null && before.digest != digest) {
            digest += 31 * before.digest;
        }
        last.put(place, new Effect(command, digest, certain, runs.size()));
        if (last.size() > MOST_PLACES) {
            throw new BadInputException(command.where + ": the script has more than " + MOST_PLACES
                    + " other commands.\nImport its runs alone.");
        }
    }

    /** Takes note of a run. Runs with equal identities become trials of one variant. */
    public void run(Object identity) {
        runs.add(new Run(identity, Map.copyOf(last)));
    }

    /** Refuses runs whose servers may have differed, and otherwise gives a warning if there are other commands. */
    public Optional<String> check() {
        Map<Object, Run> firstRuns = new HashMap<>();
        for (Run run : runs) {
            Run repeated = firstRuns.computeIfAbsent(run.identity, identity -> run);
            last.keySet().forEach(place -> {
                Effect now = run.last.get(place);
                if (now != null) {
                    compare((now.certain ? runs.get(0) : repeated).last, place, now);
                }
            });
        }
        List<String> places = last.values().stream()
                .map(effect -> effect.command.where)
                .distinct()
                .toList();
        return places.isEmpty()
                ? Optional.empty()
                : Optional.of("Other commands are not imported, and may have changed the server: "
                        + places.stream().limit(MOST_NAMED).collect(Collectors.joining("; "))
                        + (places.size() > MOST_NAMED ? " and more." : "."));
    }

    private void compare(Map<String, Effect> earlier, String place, Effect now) {
        Effect then = earlier.get(place);
        // A command that is new since the earlier run does no harm if it repeats one, or follows the last run too.
        boolean same = then != null
                ? then.digest == now.digest
                : now.digest == 0
                        || earlier.values().stream().anyMatch(other -> other.digest == now.digest)
                        || (!now.certain
                                && last.values().stream()
                                        .anyMatch(other ->
                                                other.runsBefore == runs.size() && other.digest == now.digest));
        if (!same) {
            throw new BadInputException(now.command.where + ": this command " + (now.certain ? "changes" : "may change")
                    + " the server between runs"
                    + (looped.contains(place)
                            ? loopVariable(now.command)
                                    .map(name -> ", in the loop over '" + name + "'")
                                    .orElse("")
                            : "")
                    + ", and a profile would measure them all on one setting.\nImport the runs without it, and"
                    + " compare settings with --vary server.NAME=A,B.");
        }
    }

    /** One that the command's line names, or else that of the nearest loop above it. */
    private static Optional<String> loopVariable(Command command) {
        List<String> lines = command.script
                .lines()
                .map(line -> line.strip().startsWith("#") ? "" : line)
                .toList();
        List<String> all = loops(lines.stream());
        return lines.stream()
                .skip(command.line - 1L)
                .limit(1)
                .flatMap(line -> Stream.of(line.split("\\W+", -1)))
                .filter(all::contains)
                .reduce((earlier, later) -> later)
                .or(() -> loops(lines.stream().limit(command.line)).stream().reduce((outer, inner) -> inner))
                .or(() -> all.stream().findFirst());
    }

    private static List<String> loops(Stream<String> lines) {
        return lines.flatMap(line -> LOOP.matcher(line).results())
                .map(loop -> loop.group(1))
                .toList();
    }

    private static String plain(List<String> words) {
        return String.join(" ", words).toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    }
}
