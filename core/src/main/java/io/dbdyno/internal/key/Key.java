package io.dbdyno.internal.key;

import static java.util.stream.Collectors.joining;

import io.dbdyno.internal.Units;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One profile key: its dotted name, what it means, and how its text is read. A parser throws
 * {@link IllegalArgumentException} with the words that complete "expected ...".
 */
public final class Key<T> {
    /** How many values a key takes. A section holds any number of names that the user chooses. */
    public enum Form {
        SCALAR,
        LIST,
        /** One value, which a profile may also write as a list of its {@link WordList}. */
        WORDS,
        SECTION
    }

    private final String name;
    private final String help;
    private final Form form;
    private final Function<String, T> parser;
    private final Function<T, Object> printer;
    private final @Nullable T fallback;

    private Key(
            String name,
            String help,
            Form form,
            Function<String, T> parser,
            Function<T, Object> printer,
            @Nullable T fallback) {
        this.name = name;
        this.help = help;
        this.form = form;
        this.parser = parser;
        this.printer = printer;
        this.fallback = fallback;
    }

    /** The printer gives the string, number or boolean that a written profile holds; the parser reads it back. */
    public static <T> Key<T> of(String name, String help, Function<String, T> parser, Function<T, Object> printer) {
        return new Key<>(name, help, Form.SCALAR, parser, printer, null);
    }

    public static Key<String> text(String name, String help) {
        return of(name, help, text -> text, text -> text);
    }

    /** Made absolute, so that a stored profile runs again from any folder. */
    public static Key<Path> path(String name, String help) {
        return of(
                name,
                help,
                text -> Path.of(text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text)
                        .toAbsolutePath()
                        .normalize(),
                Path::toString);
    }

    public static Key<Integer> integer(String name, int min, int max, String help) {
        return of(name, help, text -> (int) whole(text, min, max), value -> value);
    }

    public static Key<Long> longInteger(String name, long min, long max, String help) {
        return of(name, help, text -> whole(text, min, max), value -> value);
    }

    public static Key<Double> number(String name, double min, double max, String help) {
        return of(
                name,
                help,
                text -> decimal(text, min, max, "a number from " + plain(min) + " to " + plain(max)),
                value -> value);
    }

    /** Written {@code 5%}, read as 0.05. */
    public static Key<Double> percent(String name, String help) {
        String expected = "a share from 0% to 100%, with its % sign";
        return of(
                name,
                help,
                text -> {
                    if (!text.endsWith("%")) {
                        throw new IllegalArgumentException(expected);
                    }
                    return BigDecimal.valueOf(decimal(text.substring(0, text.length() - 1), 0, 100, expected))
                            .movePointLeft(2)
                            .doubleValue();
                },
                value -> BigDecimal.valueOf(value)
                                .movePointRight(2)
                                .stripTrailingZeros()
                                .toPlainString() + "%");
    }

    public static Key<Boolean> flag(String name, String help) {
        return of(
                name,
                help,
                text -> switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "on", "yes", "1" -> true;
                    case "false", "off", "no", "0" -> false;
                    default -> throw new IllegalArgumentException("true or false");
                },
                value -> value);
    }

    public static Key<Duration> duration(String name, String help) {
        return of(name, help, Units::parseDuration, Units::format);
    }

    /** One of an enum's constants, written in lower case with hyphens. */
    public static <E extends Enum<E>> Key<E> choice(String name, Class<E> type, String help) {
        Function<E, String> word =
                value -> value.name().toLowerCase(Locale.ROOT).replace('_', '-');
        List<E> all = List.of(type.getEnumConstants());
        return of(
                name,
                help,
                text -> all.stream()
                        .filter(value -> word.apply(value).equalsIgnoreCase(text.replace('_', '-')))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(
                                "one of " + all.stream().map(word).collect(joining(", ")))),
                word::apply);
    }

    /** The same key with a default. */
    public Key<T> orElse(T value) {
        return new Key<>(name, help, form, parser, printer, value);
    }

    public Key<T> withoutDefault() {
        return new Key<>(name, help, form, parser, printer, null);
    }

    /** The same key, taking a list of such values. Read it with {@link Settings#list}. */
    public Key<T> list() {
        return new Key<>(name, help, Form.LIST, parser, printer, null);
    }

    /** The same key, whose one value may be written as a list of words. */
    public Key<T> words() {
        return new Key<>(name, help, Form.WORDS, parser, printer, fallback);
    }

    /** The same key, as a prefix of names with such values. Read it with {@link Settings#section}. */
    public Key<T> section() {
        return new Key<>(name, help, Form.SECTION, parser, printer, null);
    }

    public String name() {
        return name;
    }

    public String help() {
        return help;
    }

    public Form form() {
        return form;
    }

    public Optional<T> fallback() {
        return Optional.ofNullable(fallback);
    }

    public T parse(String text) {
        return parser.apply(text);
    }

    public Object print(T value) {
        return printer.apply(value);
    }

    private static long whole(String text, long min, long max) {
        String expected = "a whole number from " + min + " to " + max;
        try {
            long value = Long.parseLong(text.strip());
            if (value < min || value > max) {
                throw new IllegalArgumentException(expected);
            }
            return value;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(expected, e);
        }
    }

    private static double decimal(String text, double min, double max, String expected) {
        try {
            // Reading digits takes quadratic time.
            if (text.length() > 100) {
                throw new IllegalArgumentException(expected);
            }
            double value = new BigDecimal(text.strip()).doubleValue();
            if (value < min || value > max) {
                throw new IllegalArgumentException(expected);
            }
            return value;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(expected, e);
        }
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
