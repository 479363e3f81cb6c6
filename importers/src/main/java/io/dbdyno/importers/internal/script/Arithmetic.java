package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNullElse;

import io.dbdyno.BadInputException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as Tcl and Python share them: a {@code Long} or a {@code Double}, with division that rounds down. */
final class Arithmetic {
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d++");
    private static final Pattern REAL = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?");
    private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}{1,15}");
    private static final Pattern FIELD = Pattern.compile("%(0?)([1-9]\\d?)?(?:\\.(\\d))?(.?)");

    private final ScriptLimits limits;

    Arithmetic(ScriptLimits limits) {
        this.limits = limits;
    }

    Optional<Number> parse(String text) {
        String plain = text.strip();
        if (HEX.matcher(plain).matches()) {
            return Optional.of(Long.decode(plain));
        }
        if (WHOLE.matcher(plain).matches()) {
            try {
                return Optional.of(Long.parseLong(plain));
            } catch (NumberFormatException e) {
                throw limits.unsupported("numbers of more than 64 bits");
            }
        }
        return REAL.matcher(plain).matches() ? Optional.of(finite(Double.parseDouble(plain))) : Optional.empty();
    }

    /** {@code //} rounds down, and {@code /} gives a real. */
    Number apply(String operator, Number left, Number right) {
        if (List.of("/", "//", "%").contains(operator) && right.doubleValue() == 0) {
            throw limits.failure("ZeroDivisionError", "it divides by zero");
        }
        if (left instanceof Long a && right instanceof Long b && !operator.equals("/")) {
            try {
                return whole(operator, a, b);
            } catch (ArithmeticException e) {
                throw tooLarge();
            }
        }
        double a = left.doubleValue();
        double b = right.doubleValue();
        return finite(
                switch (operator) {
                    case "+" -> a + b;
                    case "-" -> a - b;
                    case "*" -> a * b;
                    case "/" -> a / b;
                    case "//" -> Math.rint((a - modulo(a, b)) / b);
                    case "%" -> modulo(a, b);
                    case "**" -> Math.pow(a, b);
                    default -> throw limits.failure("TypeError", operator + " is given a fraction");
                });
    }

    private static double modulo(double a, double b) {
        double rest = a % b;
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    }

    private long whole(String operator, long a, long b) {
        if (b < 0 && List.of("**", "<<", ">>").contains(operator)) {
            throw limits.unsupported("negative powers and shifts");
        }
        return switch (operator) {
            case "+" -> Math.addExact(a, b);
            case "-" -> Math.subtractExact(a, b);
            case "*" -> Math.multiplyExact(a, b);
            case "//" -> b == -1 ? Math.negateExact(a) : Math.floorDiv(a, b);
            case "%" -> Math.floorMod(a, b);
            case "**" ->
                BigInteger.valueOf(a).pow((int) (b > 65 ? 64 + b % 2 : b)).longValueExact();
            case "<<" -> BigInteger.valueOf(a).shiftLeft((int) Math.min(b, 64)).longValueExact();
            case ">>" -> a >> Math.min(b, 63);
            case "&" -> a & b;
            case "|" -> a | b;
            case "^" -> a ^ b;
            default -> throw limits.unsupported(operator);
        };
    }

    static int compare(Number a, Number b) {
        return a instanceof Long x && b instanceof Long y
                ? Long.compare(x, y)
                : Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
    }

    static boolean holds(String relation, int order) {
        return switch (relation) {
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            case ">=" -> order >= 0;
            case "==" -> order == 0;
            default -> order != 0;
        };
    }

    Number abs(Number number) {
        return number.doubleValue() < 0 ? apply("-", 0L, number) : number;
    }

    long rounded(Number number, RoundingMode mode) {
        try {
            return number instanceof Long whole
                    ? whole
                    : new BigDecimal(number.doubleValue()).setScale(0, mode).longValueExact();
        } catch (ArithmeticException e) {
            throw tooLarge();
        }
    }

    double finite(double value) {
        if (!Double.isFinite(value)) {
            throw limits.unsupported("numbers that are not finite");
        }
        return value;
    }

    String text(Number number) {
        double size = Math.abs(number.doubleValue());
        if (number instanceof Long || size == 0) {
            return number.toString();
        }
        if (size < 1e-4 || size >= 1e16) {
            throw limits.unsupported("numbers with an exponent");
        }
        String digits =
                BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros().toPlainString();
        return digits.contains(".") ? digits : digits + ".0";
    }

    /** The common fields of printf. */
    String format(String pattern, List<String> values) {
        Iterator<String> next = values.iterator();
        StringBuilder out = new StringBuilder();
        Matcher field = FIELD.matcher(pattern);
        while (field.find()) {
            String text = "%";
            if (!field.group().equals("%%")) {
                if (!next.hasNext()) {
                    throw limits.failure("TypeError", "a format is given too few values");
                }
                text = convert(next.next(), field.group(4), field.group(3));
                int gap = Math.max(0, Integer.parseInt(requireNonNullElse(field.group(2), "0")) - text.length());
                if (!field.group(1).isEmpty()
                        && (text.startsWith("-") || field.group(4).equals("s"))) {
                    throw limits.unsupported("this format");
                }
                text = (field.group(1).isEmpty() ? " " : "0").repeat(gap) + text;
            }
            field.appendReplacement(out, Matcher.quoteReplacement(text));
            limits.size(out.length());
        }
        return limits.sized(field.appendTail(out));
    }

    private String convert(String value, String letter, @Nullable String decimals) {
        if (letter.equals("s") && decimals == null) {
            return value;
        }
        Number number = parse(value).orElseThrow(() -> limits.unsupported("this format"));
        if (letter.equals("f")) {
            return new BigDecimal(number.doubleValue())
                    .setScale(decimals == null ? 6 : Integer.parseInt(decimals), RoundingMode.HALF_EVEN)
                    .toPlainString();
        }
        if (letter.matches("[di]") && decimals == null) {
            return Long.toString(rounded(number, RoundingMode.DOWN));
        }
        throw limits.unsupported("this format");
    }

    private BadInputException tooLarge() {
        return limits.beyond(64, "bits in a number");
    }
}
