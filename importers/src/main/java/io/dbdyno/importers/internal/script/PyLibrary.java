package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.dbdyno.importers.internal.script.PyValues.Box;
import io.dbdyno.importers.internal.script.Signal.Jump;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of Python and its library that only calculate, or read the environment. */
final class PyLibrary {
    static final PyValues.Outside ENVIRON = new PyValues.Outside("os.environ");

    private static final Set<String> QUIET = Set.of(
            "print",
            "time.sleep",
            "sys.stdout.flush",
            "sys.stdout.write",
            "sys.stderr.write",
            "logging.info",
            "logging.debug",
            "logging.warning",
            "logging.error");
    /** The keyword arguments that are the last of a function's. */
    private static final Set<String> TRAILING =
            Set.of("os.getenv default", "os.environ.get default", "enumerate start", "sorted reverse");

    private final ScriptContext context;
    private final ScriptLimits limits;
    private final Arithmetic arithmetic;
    private final PyValues values;

    PyLibrary(ScriptContext context, PyValues values) {
        this.context = context;
        this.values = values;
        limits = context.limits();
        arithmetic = context.arithmetic();
    }

    static Jump exit(List<Object> status) {
        boolean clean = status.isEmpty()
                || status.get(0).equals(0L)
                || status.get(0) instanceof PyValues.None
                || status.get(0) instanceof Unknown;
        return new Jump(clean ? Jump.Kind.EXIT : Jump.Kind.ABORT, "");
    }

    /** Nothing for a function that is not interpreted. */
    Optional<Object> call(String name, List<Object> given, Map<String, Object> named) {
        if (QUIET.contains(name)) {
            return Optional.of(PyValues.NONE);
        }
        if (name.matches("(sys\\.|os\\._)?exit|quit")) {
            throw exit(given);
        }
        if (!named.keySet().stream().allMatch(key -> TRAILING.contains(name + " " + key))) {
            return Optional.empty();
        }
        List<Object> arguments =
                Stream.concat(given.stream(), named.values().stream()).toList();
        if (name.matches("(os|multiprocessing)\\.cpu_count")) {
            return Optional.of(Long.valueOf(context.hammer().cpus()));
        }
        if (arguments.isEmpty()) {
            return name.equals("list") ? Optional.of(values.list(List.of())) : Optional.empty();
        }
        return Optional.ofNullable(arguments.size() == 1 ? ofOne(name, arguments.get(0)) : null)
                .or(() -> Optional.ofNullable(ofSeveral(name, arguments)));
    }

    private @Nullable Object ofOne(String name, Object value) {
        return switch (name) {
            case "str" -> values.text(value);
            case "bool" -> values.truth(value);
            case "int" ->
                value instanceof String text
                        ? parsed(text, text.strip().matches("[-+]?\\d+"))
                        : rounded(value, RoundingMode.DOWN);
            case "float" -> (value instanceof String text ? parsed(text, true) : values.number(value)).doubleValue();
            case "round" -> rounded(value, RoundingMode.HALF_EVEN);
            case "math.ceil" -> rounded(value, RoundingMode.CEILING);
            case "math.floor" -> rounded(value, RoundingMode.FLOOR);
            case "math.sqrt" -> arithmetic.finite(Math.sqrt(values.number(value).doubleValue()));
            case "abs" -> arithmetic.abs(values.number(value));
            case "len" -> (long) values.items(value).size();
            case "list" -> values.list(values.items(value));
            case "tuple" -> values.tuple(values.items(value));
            case "reversed" ->
                values.slice(values.list(values.items(value)), List.of(PyValues.NONE, PyValues.NONE, -1L));
            case "sum" -> values.items(value).stream().reduce(0L, (sum, item) -> values.binary("+", sum, item));
            case "any" ->
                values.items(value).stream()
                        .anyMatch(item -> values.known(values.truth(item)).equals(true));
            case "all" ->
                values.items(value).stream()
                        .allMatch(item -> values.known(values.truth(item)).equals(true));
            default -> null;
        };
    }

    private @Nullable Object ofSeveral(String name, List<Object> arguments) {
        Object first = arguments.get(0);
        Optional<Object> second = arguments.stream().skip(1).findFirst();
        return switch (name) {
            case "os.getenv", "os.environ.get", "os.environ.setdefault" -> {
                String variable = values.string(first);
                Object value = requireNonNullElse(
                        context.environment().get(variable), second.orElse(new PyValues.None(variable)));
                if (name.endsWith("setdefault")) {
                    context.environment()
                            .put(
                                    variable,
                                    context.control()
                                            .assigned(
                                                    variable, context.control().settle(() -> values.string(value))));
                }
                yield value;
            }
            case "os.path.join" ->
                TclTexts.joinPath(arguments.stream().map(values::string).toList(), limits);
            case "range" ->
                second.isEmpty()
                        ? range(0, values.whole(first), 1)
                        : range(
                                values.whole(first),
                                values.whole(second.get()),
                                arguments.size() > 2 ? values.whole(arguments.get(2)) : 1);
            case "min", "max" ->
                (second.isEmpty() ? values.items(first) : arguments)
                        .stream()
                                .map(values::known)
                                .min((a, b) -> name.equals("min") ? values.compare(a, b) : values.compare(b, a))
                                .orElseThrow(() -> limits.failure("ValueError", "a list is empty"));
            case "pow" -> arguments.size() == 2 ? values.binary("**", first, arguments.get(1)) : null;
            case "sorted" -> {
                boolean down = values.known(values.truth(second.orElse(false))).equals(true);
                yield values.list(values.items(first).stream()
                        .sorted((a, b) -> down ? values.compare(b, a) : values.compare(a, b))
                        .toList());
            }
            case "enumerate" -> {
                long start = values.whole(second.orElse(0L));
                yield zip(List.of(
                        range(
                                start,
                                arithmetic
                                        .apply("+", start, (long)
                                                values.items(first).size())
                                        .longValue(),
                                1),
                        first));
            }
            case "zip" -> zip(arguments);
            case "map" ->
                first instanceof PyValues.Outside function
                                && function.name().matches("int|str|float")
                                && arguments.size() == 2
                        ? values.list(values.items(arguments.get(1)).stream()
                                .map(item -> requireNonNull(ofOne(function.name(), item)))
                                .toList())
                        : null;
            default -> null;
        };
    }

    private Number parsed(String text, boolean allowed) {
        return arithmetic
                .parse(text)
                .filter(number -> allowed)
                .orElseThrow(() -> limits.failure("ValueError", "text that is not a number is read as one"));
    }

    private Long rounded(Object value, RoundingMode mode) {
        return arithmetic.rounded(values.number(value), mode);
    }

    private Box range(long from, long to, long step) {
        if (step == 0) {
            throw limits.failure("ValueError", "a range has a step of 0");
        }
        List<Long> items = new ArrayList<>();
        for (long at = from;
                step > 0 ? at < to : at > to;
                at = arithmetic.apply("+", at, step).longValue()) {
            items.add(at);
            limits.size(items.size());
        }
        limits.handle(items.size() * 4L);
        return values.list(items);
    }

    private Box zip(List<Object> sources) {
        List<List<Object>> columns = sources.stream().map(values::items).toList();
        return values.list(IntStream.range(
                        0, columns.stream().mapToInt(List::size).min().orElse(0))
                .mapToObj(row -> {
                    limits.step();
                    return values.tuple(
                            columns.stream().map(column -> column.get(row)).toList());
                })
                .toList());
    }
}
