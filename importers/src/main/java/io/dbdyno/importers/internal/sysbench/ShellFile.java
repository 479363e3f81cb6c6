package io.dbdyno.importers.internal.sysbench;

import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.source.OtherCommands;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the sysbench commands that a shell file would run, by following its variables and {@code for} loops. */
final class ShellFile {
    private static final int MAX_STEPS = 100_000;
    private static final int MAX_DEPTH = 20;
    /** Among the blocks, marks a function that is being defined and not called. */
    private static final String DEFINITION = "definition";

    private static final Pattern ASSIGNMENT =
            Pattern.compile("([A-Za-z_]\\w*+)(\\[[^]]*+])?(\\+?)=(.*)", Pattern.DOTALL);
    private static final Pattern NAME = Pattern.compile("(?<![\\w$])[A-Za-z_]\\w*+");
    private static final Map<String, String> CLOSERS = Map.of(
            "if", "fi", "case", "esac", "while", "done", "until", "done", "for", "done", "select", "done", "{", "}",
            "(", ")");
    private static final Set<String> PREFIXES = Set.of(
            "sudo",
            "time",
            "nohup",
            "exec",
            "env",
            "command",
            "export",
            "readonly",
            "declare",
            "local",
            "typeset",
            "$",
            "-a",
            "-r",
            "-x");
    private static final Set<String> QUIET =
            Set.of("echo", "printf", ":", "true", "false", "sleep", "mkdir", "set", "date", "tee");

    private final ShellVariables variables;
    private final List<ShellLexer.Statement> statements;
    private final List<Call> calls = new ArrayList<>();
    private final String text;
    private final OtherCommands others;
    private final Set<String> exported = new LinkedHashSet<>();
    /** Where the body of each function opens. */
    private final Map<String, Integer> functions = new HashMap<>();
    /** What is piped into the next command. */
    private List<String> piped = List.of();
    /** Those of the function that is being followed. */
    private List<String> arguments = List.of();
    /** The loop that is being followed although its list is not known. */
    private ShellLexer.@Nullable Statement vagueLoop;

    private int steps;
    private boolean exited;

    /**
     * @param words those after sysbench's name
     * @param unread whether its report is thrown away
     */
    record Call(String where, List<String> words, boolean inBackground, boolean unread) {
        boolean measures() {
            return words.contains("run") && words.stream().noneMatch(word -> word.contains("parallel_prepare"));
        }
    }

    ShellFile(String text, String source, Map<String, String> environment, OtherCommands others) {
        this.text = text;
        this.others = others;
        variables = new ShellVariables(environment);
        statements = ShellLexer.statements(text, source);
        run(0, statements.size(), List.of(), true);
    }

    /** Its scripts can be run as programs too. */
    static boolean isSysbench(String word) {
        return word.matches("(?s)(.*/)?sysbench[\\d._-]*+|[^-].*\\.lua");
    }

    /** The words of a command as sysbench gets them. */
    static List<String> given(List<String> command) {
        return command.subList(command.get(0).endsWith(".lua") ? 0 : 1, command.size());
    }

    List<Call> calls() {
        return calls;
    }

    /** @param certain whether these statements are known to run */
    private void run(int from, int to, List<String> blocks, boolean certain) {
        boolean afterTest = false;
        for (int at = from; at < to && !exited; at++) {
            ShellLexer.Statement statement = statements.get(at);
            step(statement, blocks.size());
            String joint = at > from ? statements.get(at - 1).end() : ";";
            afterTest = joint.equals("||") || (joint.equals("&&") && (afterTest || !succeeds(statements.get(at - 1))));
            if (CLOSERS.containsKey(statement.first())) {
                int end = closing(at, to);
                boolean defines = statement.first().equals("{")
                        && at > 2
                        && statements.get(at - 2).first().equals("(");
                if (defines) {
                    List<String> name = statements.get(at - 3).words();
                    functions.put(name.get(name.size() - 1), at);
                }
                block(
                        at,
                        end,
                        within(defines ? within(blocks, DEFINITION) : blocks, statement.first()),
                        certain && !afterTest);
                at = end;
            } else if (statement.first().matches("done|fi|esac|}")) {
                throw error(statement, "'" + statement.first() + "' closes nothing.");
            } else {
                command(at, blocks, certain && !afterTest);
            }
        }
    }

    /** Whether an {@code &&} after it only guards against a failure, and asks no question. */
    private boolean succeeds(ShellLexer.Statement statement) {
        return Set.of("cd", "mkdir", "sleep", "echo", "tee").contains(statement.first())
                || ASSIGNMENT.matcher(statement.first()).matches()
                || (!calls.isEmpty()
                        && statement.words().stream().anyMatch(Set.of("prepare", "run", "cleanup")::contains));
    }

    private void step(ShellLexer.Statement statement, int depth) {
        if (++steps > MAX_STEPS || depth > MAX_DEPTH) {
            throw error(
                    statement,
                    "the file takes more than " + MAX_STEPS + " steps, or nests more than " + MAX_DEPTH + " deep.");
        }
    }

    private int closing(int start, int to) {
        Deque<String> closers = new ArrayDeque<>();
        for (int at = start; at < to; at++) {
            String word = statements.get(at).first();
            step(statements.get(at), closers.size());
            if (CLOSERS.containsKey(word)) {
                closers.push(CLOSERS.get(word));
            } else if (word.equals(closers.peek())) {
                closers.pop();
            }
            if (closers.isEmpty()) {
                return at;
            }
        }
        throw error(statements.get(start), "'" + statements.get(start).first() + "' is never closed.");
    }

    private void block(int start, int end, List<String> blocks, boolean certain) {
        ShellLexer.Statement head = statements.get(start);
        List<String> words = head.words();
        if (!head.first().equals("for") || words.size() < 2) {
            run(start + 1, end, blocks, false);
            return;
        }
        List<String> items = words.size() > 3 && words.get(2).equals("in")
                ? variables.expand(words.subList(3, words.size()), head.where())
                : List.of("*");
        boolean known = items.stream()
                        .noneMatch(item -> item.contains("*")
                                || item.contains("{")
                                || ShellVariables.unknownIn(item).isPresent())
                && !statements.get(end).end().equals("&")
                && statements.subList(start, end).stream()
                        .noneMatch(inner -> inner.first().matches("break|continue"));
        if (!certain || !known) {
            variables.forget(words.get(1), blocks.contains("{"));
            vagueLoop = certain ? head : vagueLoop;
            run(start + 1, end, blocks, false);
            vagueLoop = certain ? null : vagueLoop;
            return;
        }
        for (String item : items) {
            step(head, blocks.size());
            variables.set(words.get(1), List.of(item));
            run(start + 1, end, blocks, true);
        }
    }

    private void command(int index, List<String> blocks, boolean certain) {
        ShellLexer.Statement statement = statements.get(index);
        List<String> raw = statement.words().stream()
                .dropWhile(word ->
                        PREFIXES.contains(word) || ASSIGNMENT.matcher(word).matches())
                .toList();
        if (raw.isEmpty()) {
            statement.words().forEach(word -> assign(word, statement, blocks, certain));
            if (statement.first().equals("export")) {
                statement.words().stream().skip(1).forEach(word -> exported.add("$" + word.split("=", 2)[0]));
            }
            return;
        }
        List<String> words = variables.expand(raw, statement.where());
        String program = words.isEmpty() ? ":" : words.get(0);
        if (isSysbench(program)) {
            call(index, words, certain);
        } else if (!QUIET.contains(program) && hidesSysbench(words)) {
            throw error(
                    statement, "sysbench is started through another program, or by a name that cannot be worked out.");
        } else if (Set.of("source", ".", "eval").contains(program)) {
            variables.forgetAll();
        } else if (program.equals("exit")) {
            exited = certain;
        } else if (blocks.contains("(")
                || Set.of("read", "let", "unset", "getopts", "mapfile").contains(program)
                || program.startsWith("-")) {
            NAME.matcher(String.join(" ", raw))
                    .results()
                    .forEach(name -> variables.forget(name.group(), blocks.contains("{")));
        } else if (functions.containsKey(program) && !blocks.contains("function " + program)) {
            int start = functions.get(program);
            List<String> outer = arguments;
            arguments = Stream.concat(outer.stream(), words.stream()).toList();
            run(
                    start + 1,
                    closing(start, statements.size()),
                    within(within(blocks, "{"), "function " + program),
                    false);
            arguments = outer;
        } else if (!statement.end().equals("(") && !blocks.contains(DEFINITION)) {
            other(
                    statement,
                    words,
                    !certain && (blocks.contains("if") || blocks.contains("case") || !blocks.contains("{")));
        }
    }

    private static List<String> within(List<String> blocks, String inner) {
        return Stream.concat(blocks.stream(), Stream.of(inner)).toList();
    }

    private void call(int index, List<String> words, boolean certain) {
        ShellLexer.Statement statement = statements.get(index);
        SysbenchCommand.refuseTpcc(statement.where(), words);
        if (!certain && measures(words)) {
            throw vagueLoop == null
                    ? error(statement, "whether and how often this command runs cannot be worked out.")
                    : new BadInputException(
                            vagueLoop.where() + ": how often this loop runs sysbench cannot be worked out."
                                    + "\nWrite its values out, as in 'for threads in 4 8 16', with no break, continue or '&'.");
        }
        int last = index;
        while (last + 1 < statements.size() && statements.get(last).end().matches("\\|&?")) {
            step(statements.get(++last), 0);
        }
        if (certain) {
            boolean unread = statement.outputs().contains("/dev/null");
            Call call = new Call(
                    statement.where(), given(words), statements.get(last).end().equals("&"), unread);
            calls.add(call);
            if (call.measures() && calls.size() <= SysbenchCommands.MAX_COMMANDS) {
                others.run(words.stream()
                        .filter(word -> !word.matches("(?s)--(report|rand.seed|histogram).*"))
                        .sorted()
                        .toList());
            }
        }
    }

    /** Gives it all that may make it differ from one turn of a loop to the next. */
    private void other(ShellLexer.Statement statement, List<String> own, boolean conditional) {
        String where = statement.where();
        List<String> words = new ArrayList<>(own);
        words.addAll(piped);
        words.addAll(variables.expand(statement.inputs(), where));
        piped = statement.end().equals("|") ? words : List.of();
        List<String> outputs = new ArrayList<>(variables.expand(statement.outputs(), where));
        if (own.indexOf("tee") == 0) {
            outputs.addAll(own);
        }
        List<String> environment = new ArrayList<>(exported);
        statement.words().stream().filter(ASSIGNMENT.asMatchPredicate()).forEach(environment::add);
        others.add(new OtherCommands.Command(
                where,
                statement.line(),
                text,
                words,
                outputs,
                String.join(" ", arguments) + variables.expand(environment, where),
                conditional));
    }

    private void assign(String word, ShellLexer.Statement statement, List<String> blocks, boolean certain) {
        Matcher parts = ASSIGNMENT.matcher(word);
        if (!parts.matches()) {
            return;
        }
        if (word.matches("(?s)\\w+=\"?(\\$\\(|`).*") && hidesSysbench(List.of(parts.group(4)))) {
            throw error(statement, "sysbench is started inside a substitution.");
        }
        if (certain && parts.group(2) == null) {
            variables.assign(parts.group(1), !parts.group(3).isEmpty(), parts.group(4), statement.where());
        } else {
            variables.forget(parts.group(1), blocks.contains("{"));
        }
    }

    private static boolean hidesSysbench(List<String> words) {
        List<String> pieces = List.of(String.join(" ", words).split("[\\s()`\"']+", -1));
        return measures(pieces)
                && (ShellVariables.unknownIn(words.get(0)).isPresent()
                        || pieces.stream().anyMatch(ShellFile::isSysbench));
    }

    private static boolean measures(List<String> words) {
        return words.contains("run")
                || words.contains("prepare")
                || (isSysbench(words.get(0))
                        && words.stream()
                                .anyMatch(word -> !word.startsWith("-")
                                        && ShellVariables.unknownIn(word).isPresent()));
    }

    private static BadInputException error(ShellLexer.Statement statement, String found) {
        return new BadInputException(
                statement.where() + ": " + found + "\nGive the sysbench command alone, after 'import --'.");
    }
}
