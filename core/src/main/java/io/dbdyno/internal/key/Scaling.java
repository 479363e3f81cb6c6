package io.dbdyno.internal.key;

import io.dbdyno.internal.Units;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;

/** How a key's value follows a factor. A text that is no such value gives an {@link IllegalArgumentException}. */
public interface Scaling {
    /** Under {@code --scale}, which fits a plan for a large server to a laptop. A value below its least stays. */
    String shrink(String text, double factor);

    /** Under the system property {@code dbdyno.scale}, which makes trials longer or shorter and changes nothing else. */
    default String stretch(String text, double factor) {
        return text;
    }

    /** A number in proportion, rounded to a whole one if the least is 1 or more. */
    static Scaling amount(double least) {
        return (text, factor) -> {
            double given = new BigDecimal(text.strip()).doubleValue();
            double scaled = Math.max(least, given * factor);
            if (given <= least || !Double.isFinite(scaled)) {
                return text;
            }
            return least >= 1
                    ? Long.toString(Math.round(scaled))
                    : new BigDecimal(scaled, MathContext.DECIMAL32)
                            .stripTrailingZeros()
                            .toPlainString();
        };
    }

    /** A number that follows the factor's square root, because in proportion it would soon be the least. */
    static Scaling squareRoot(double least) {
        return (text, factor) -> amount(least).shrink(text, Math.sqrt(factor));
    }

    static Scaling time(Duration least) {
        return (text, factor) ->
                Units.parseDuration(text).toMillis() <= least.toMillis() ? text : times(text, factor, least);
    }

    /** A time for which users run, and so one that stretches too. */
    static Scaling trialTime(Duration leastShrunk, Duration leastStretched) {
        return new Scaling() {
            @Override
            public String shrink(String text, double factor) {
                return time(leastShrunk).shrink(text, factor);
            }

            @Override
            public String stretch(String text, double factor) {
                return times(text, factor, leastStretched);
            }
        };
    }

    private static String times(String time, double factor, Duration least) {
        long millis = Math.round(Units.parseDuration(time).toMillis() * factor);
        return Units.format(Duration.ofMillis(Math.max(least.toMillis(), millis)));
    }
}
