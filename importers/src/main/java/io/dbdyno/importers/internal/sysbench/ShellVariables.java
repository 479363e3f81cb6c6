package io.dbdyno.importers.internal.sysbench;

import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.script.HammerScripts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A shell file's variables, and the words that they expand to. No command is run. */
final class ShellVariables {
    private static final char MARK = '\0';
    private static final int MAX_CHARACTERS = 10_000_000;
    private static final int MAX_DEPTH = 20;
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+");
    private static final Pattern BRACED =
            Pattern.compile("\\$\\{(\\w++)(\\[[@*]])?(?:(:?)([-=?])(.*))?}", Pattern.DOTALL);
    private static final Pattern RANGE = Pattern.compile("\\{(\\d++)\\.\\.(\\d++)(?:\\.\\.-?(\\d++))?}");
    private static final Pattern SEQ =
            Pattern.compile("(?s)(?:\\$\\(|`)\\s*+(?:/usr/bin/)?seq\\s++(?:-w\\s++)?(.*)[)`]");
    private static final Pattern SUM = Pattern.compile("(?s)\\$\\(\\((.*)\\)\\)");
    private static final Pattern OPERAND = Pattern.compile("\\$\\{(\\w++)}|\\$?([A-Za-z_]\\w*+)");
    private static final int MAX_ITEMS = 100_000;

    private final Map<String, String> environment;
    private final Map<String, List<String>> values = new HashMap<>();
    private final Set<String> neverKnown = new HashSet<>();
    private boolean othersUnknown;
    private long characters;

    ShellVariables(Map<String, String> environment) {
        this.environment = environment;
    }

    /** What in an expanded word could not be worked out. */
    static Optional<String> unknownIn(String word) {
        int start = word.indexOf(MARK);
        return start < 0
                ? Optional.empty()
                : Optional.of(word.substring(start + 1, Math.max(start + 1, word.indexOf(MARK, start + 1))));
    }

    void set(String name, List<String> words) {
        values.put(name, neverKnown.contains(name) ? unknown("$" + name) : words);
    }

    /** @param forGood if the assignment is in a function, which may be called at any time */
    void forget(String name, boolean forGood) {
        values.put(name, unknown("$" + name));
        if (forGood) {
            neverKnown.add(name);
        }
    }

    /** After a command that may have set any of them. */
    void forgetAll() {
        values.clear();
        othersUnknown = true;
    }

    void assign(String name, boolean appends, String raw, String where) {
        List<String> before = appends ? value(name).orElse(List.of()) : List.of();
        if (raw.startsWith("(") && raw.endsWith(")")) {
            List<String> items = new ArrayList<>(before);
            ShellLexer.statements(raw.substring(1, raw.length() - 1), where)
                    .forEach(statement -> items.addAll(expand(statement.words(), where)));
            set(name, items);
        } else {
            set(name, List.of(String.join(" ", before) + String.join(" ", expand(raw, true, 0, where))));
        }
    }

    List<String> expand(List<String> raw, String where) {
        return raw.stream()
                .flatMap(word -> expand(word, false, 0, where).stream())
                .toList();
    }

    private List<String> expand(String raw, boolean whole, int depth, String where) {
        Matcher range = RANGE.matcher(raw);
        Words words = new Words(where);
        if (range.matches()) {
            String sign = Double.parseDouble(range.group(1)) > Double.parseDouble(range.group(2)) ? "-" : "";
            words.add(
                    sequence(List.of(
                            range.group(1), sign + Objects.requireNonNullElse(range.group(3), "1"), range.group(2))),
                    true);
            return words.all();
        }
        boolean quoted = false;
        for (int at = 0; at < raw.length(); ) {
            char c = raw.charAt(at);
            boolean compound = c == '\\' || c == '$' || c == '`' || (c == '\'' && !quoted);
            int end = compound ? ShellLexer.endOfPiece(raw, at) : at + 1;
            if (end < 0 || depth > MAX_DEPTH) {
                return unknown("a substitution");
            }
            String piece = raw.substring(at, end);
            Matcher name = NAME.matcher(raw).region(end, raw.length());
            if (c == '"') {
                quoted = !quoted;
                words.append("");
            } else if (!compound || piece.equals("\\")) {
                words.append(piece);
            } else if (c == '\'') {
                words.append(piece.substring(1, piece.length() - 1));
            } else if (c == '\\') {
                if (!piece.equals("\\\n")) {
                    words.append(quoted && "$`\"\\".indexOf(piece.charAt(1)) < 0 ? piece : piece.substring(1));
                }
            } else if (piece.equals("$") && name.lookingAt()) {
                words.add(substitute("${" + name.group() + "}", depth, where), quoted || whole);
                end = name.end();
            } else {
                words.add(substitute(piece, depth, where), quoted || whole);
            }
            at = end;
        }
        return words.all();
    }

    private List<String> substitute(String piece, int depth, String where) {
        Matcher braced = BRACED.matcher(piece);
        if (!braced.matches()) {
            return piece.equals("$") ? unknown("an-argument-of-the-file") : calculate(piece, depth, where);
        }
        String name = braced.group(1);
        Optional<List<String>> value = value(name)
                .filter(words ->
                        !":".equals(braced.group(3)) || !String.join("", words).isEmpty())
                .map(words -> braced.group(2) == null && words.size() > 1
                        ? words.subList(0, 1)
                        : "[*]".equals(braced.group(2)) ? List.of(String.join(" ", words)) : words);
        if (value.isPresent() || braced.group(4) == null || braced.group(4).equals("?")) {
            return value.orElse(unknown("$" + name));
        }
        List<String> fallback = List.of(String.join(" ", expand(braced.group(5), true, depth + 1, where)));
        if (braced.group(4).equals("=")) {
            set(name, fallback);
        }
        return fallback;
    }

    /** Sums and {@code seq} are worked out. Any other result is unknown, and changes with the variables that it names. */
    private List<String> calculate(String piece, int depth, String where) {
        Matcher seq = SEQ.matcher(piece);
        if (seq.matches()) {
            List<ShellLexer.Statement> command = ShellLexer.statements(seq.group(1), where);
            if (command.size() == 1) {
                return List.of(String.join(
                        " ",
                        sequence(command.get(0).words().stream()
                                .flatMap(word -> expand(word, false, depth + 1, where).stream())
                                .toList())));
            }
        }
        Matcher sum = SUM.matcher(piece);
        String filled = OPERAND.matcher(sum.matches() ? sum.group(1) : piece)
                .replaceAll(name -> value(Objects.requireNonNullElse(name.group(1), name.group(2)))
                        .map(words -> String.join(" ", words))
                        .map(text -> text.matches("\\d{1,18}") ? text : "?" + text.hashCode())
                        .orElse("?"));
        return List.of((sum.matches() ? HammerScripts.calculate(filled) : Optional.<String>empty())
                .orElse(unknown("a-substitution").get(0) + filled.hashCode()));
    }

    /** Of {@code seq}'s arguments: the last number, after the first and the step if those are given. */
    private static List<String> sequence(List<String> numbers) {
        if (numbers.isEmpty()
                || numbers.size() > 3
                || !numbers.stream().allMatch(word -> word.matches("-?\\d{1,12}"))) {
            return numbers.stream()
                    .filter(word -> word.indexOf(MARK) >= 0)
                    .findFirst()
                    .map(List::of)
                    .orElse(unknown("a range"));
        }
        long from = numbers.size() > 1 ? Long.parseLong(numbers.get(0)) : 1;
        long step = numbers.size() > 2 ? Long.parseLong(numbers.get(1)) : 1;
        long to = Long.parseLong(numbers.get(numbers.size() - 1));
        return step == 0 || (to - from) / step > MAX_ITEMS
                ? unknown("a range")
                : LongStream.iterate(from, at -> step > 0 ? at <= to : at >= to, at -> at + step)
                        .mapToObj(Long::toString)
                        .toList();
    }

    private Optional<List<String>> value(String name) {
        return Optional.ofNullable(values.get(name))
                .or(() -> othersUnknown
                        ? Optional.of(unknown("$" + name))
                        : Optional.ofNullable(environment.get(name)).map(List::of));
    }

    /** It stays in the word until that is used, as it does no harm in a password or in a log's name. */
    private static List<String> unknown(String what) {
        return List.of(MARK + what.replace(' ', '-') + MARK);
    }

    /** The words that one word becomes. */
    private final class Words {
        private final String where;
        private final List<String> done = new ArrayList<>();
        private @Nullable StringBuilder open;

        Words(String where) {
            this.where = where;
        }

        void append(String text) {
            characters += text.length() + 1;
            if (characters > MAX_CHARACTERS) {
                throw new BadInputException(where + ": the file expands to more than " + MAX_CHARACTERS
                        + " characters.\nGive its sysbench command alone, after 'import --'.");
            }
            open = (open == null ? new StringBuilder() : open).append(text);
        }

        void add(List<String> items, boolean whole) {
            String[] parts = whole
                    ? items.toArray(String[]::new)
                    : String.join(" ", items).split("\\s+", -1);
            for (int part = 0; part < parts.length; part++) {
                if (part > 0) {
                    close();
                }
                if (whole || !parts[part].isEmpty()) {
                    append(parts[part]);
                }
            }
        }

        private void close() {
            if (open != null) {
                done.add(open.toString());
                open = null;
            }
        }

        List<String> all() {
            close();
            return done;
        }
    }
}
