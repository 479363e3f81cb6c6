package io.dbdyno.importers.internal.sysbench;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.TextFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a shell file into statements. Words keep their quotes, and comments are dropped. */
final class ShellLexer {
    private static final Set<String> KEYWORDS =
            Set.of("if", "then", "elif", "else", "fi", "while", "until", "do", "done", "esac", "{", "}", "!");
    private static final List<String> OPERATORS = List.of("&&", "||", "|&", ";", "|", "&", "(", ")", "\n");
    private static final Pattern REDIRECTION = Pattern.compile("\\d?(<<<|<<-?|&>>?|>>|>&|<&|>\\||>|<)");

    private static final Pattern COUNTING =
            Pattern.compile("for *+\\(\\( *+(\\w++) *+=([^;\\n]++); *+\\$?\\1 *+<(=?)([^;\\n]++);"
                    + " *+(?:\\1\\+\\+|\\+\\+\\1|\\1 *+(?:\\+=|= *+\\$?\\1 *+\\+)([^)\\n]++)) *+\\)\\)");

    private final String text;
    private final String source;
    private final List<Statement> statements = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final List<Document> documents = new ArrayList<>();
    private List<String> inputs = new ArrayList<>();
    private List<String> outputs = new ArrayList<>();
    private int at;
    private int line = 1;
    private int firstLine = 1;

    /**
     * A simple command, or a keyword or a bracket alone.
     *
     * @param inputs the files, texts and here-documents that it reads
     * @param outputs the files that its standard output goes to
     * @param end the operator that follows it
     */
    record Statement(
            String where, int line, List<String> words, List<String> inputs, List<String> outputs, String end) {
        String first() {
            return words.get(0);
        }
    }

    /** A here-document that starts on the next line, and the inputs that its text joins. */
    private record Document(String last, List<String> inputs) {}

    private ShellLexer(String text, String source) {
        this.text = text;
        this.source = source;
    }

    static List<Statement> statements(String text, String source) {
        ShellLexer lexer = new ShellLexer(text, source);
        while (lexer.at < text.length()) {
            lexer.next();
        }
        lexer.end("\n");
        return lexer.statements;
    }

    private void next() {
        Matcher redirection = REDIRECTION.matcher(text).region(at, text.length());
        Matcher counting = COUNTING.matcher(text).region(at, text.length());
        Optional<String> operator = operator();
        if (isBlank(text.charAt(at))) {
            advance(1);
        } else if (text.startsWith("\\\n", at)) {
            advance(2);
        } else if (text.charAt(at) == '#') {
            restOfLine();
        } else if (words.isEmpty() && counting.lookingAt()) {
            count(counting);
        } else if (redirection.lookingAt()) {
            redirect(redirection.group());
        } else if (operator.isPresent()) {
            operate(operator.get());
        } else {
            firstLine = words.isEmpty() ? line : firstLine;
            words.add(word());
            if (!words.get(0).matches("echo|printf")) {
                TextFile.requirePlainSpaces(source + ":" + line, words.get(words.size() - 1));
            }
            if (words.size() == 1 && KEYWORDS.contains(words.get(0))) {
                end(";");
            }
        }
    }

    /** A loop that counts as in C is one over {@code seq}. */
    private void count(Matcher loop) {
        firstLine = line;
        words.addAll(List.of(
                "for",
                loop.group(1),
                "in",
                "$(seq $((%s)) $((%s)) $((%s%s)))"
                        .formatted(
                                loop.group(2),
                                Objects.requireNonNullElse(loop.group(5), "1"),
                                loop.group(4),
                                loop.group(3).isEmpty() ? "-1" : "")));
        advance(loop.end() - at);
        end(";");
    }

    private Optional<String> operator() {
        return OPERATORS.stream().filter(known -> text.startsWith(known, at)).findFirst();
    }

    private void operate(String operator) {
        end(operator);
        if (operator.equals("(") || operator.equals(")")) {
            firstLine = line;
            words.add(operator);
            end(";");
        }
        advance(operator.length());
        if (operator.equals("\n")) {
            documents.forEach(this::read);
            documents.clear();
        }
    }

    private void redirect(String sign) {
        advance(sign.length());
        while (at < text.length() && isBlank(text.charAt(at))) {
            advance(1);
        }
        String target = word();
        if (sign.matches("\\d?<<-?")) {
            documents.add(new Document(target.replaceAll("['\"\\\\]", ""), inputs));
        } else if (sign.matches("0?<+")) {
            inputs.add(target);
        } else if (sign.matches("[1&]?>[>|]?")) {
            outputs.add(target);
        }
    }

    private void read(Document document) {
        boolean ended = false;
        while (at < text.length() && !ended) {
            String content = restOfLine().strip();
            ended = content.equals(document.last());
            // Its quotes are plain text, and hide no variable.
            document.inputs().add(content.replaceAll("['\"`]", ""));
            advance(1);
        }
    }

    private String restOfLine() {
        int start = at;
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
        return text.substring(start, at);
    }

    private String word() {
        int start = at;
        while (at < text.length()) {
            char c = text.charAt(at);
            boolean array = c == '(' && at > start && text.charAt(at - 1) == '=';
            if (!array && (isBlank(c) || "\n;|&()<>".indexOf(c) >= 0)) {
                break;
            }
            int end = endOfPiece(text, at);
            if (end < 0) {
                throw new BadInputException(source + ":" + line + ": a quote or a bracket is not closed.\nClose it.");
            }
            advance(end - at);
        }
        return text.substring(start, at);
    }

    /** Where the character, escape, quotation or substitution that starts here ends; -1 if it is never closed. */
    static int endOfPiece(String text, int start) {
        Deque<Character> closers = new ArrayDeque<>();
        int i = start;
        do {
            if (i >= text.length()) {
                return -1;
            }
            char c = text.charAt(i++);
            char open = closers.isEmpty() ? ' ' : closers.peek();
            if (c == open && !closers.isEmpty()) {
                closers.pop();
            } else if (open == '\'' || open == '\n') {
                int close = text.indexOf(open, i);
                i = close < 0 ? text.length() : close;
            } else if (c == '\\') {
                i = Math.min(i + 1, text.length());
            } else if (c == '$' && (text.startsWith("(", i) || text.startsWith("{", i))) {
                closers.push(text.charAt(i++) == '(' ? ')' : '}');
            } else if (c == '`' || c == '"' || (open != '"' && (c == '\'' || c == '('))) {
                closers.push(c == '(' ? ')' : c);
            } else if (c == '#' && open == ')' && Character.isWhitespace(text.charAt(i - 2))) {
                closers.push('\n');
            }
        } while (!closers.isEmpty());
        return i;
    }

    private void end(String operator) {
        if (!words.isEmpty()) {
            statements.add(
                    new Statement(source + ":" + firstLine, firstLine, List.copyOf(words), inputs, outputs, operator));
            words.clear();
        }
        inputs = new ArrayList<>();
        outputs = new ArrayList<>();
    }

    private void advance(int characters) {
        for (int end = Math.min(text.length(), at + characters); at < end; at++) {
            line += text.charAt(at) == '\n' ? 1 : 0;
        }
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t';
    }
}
