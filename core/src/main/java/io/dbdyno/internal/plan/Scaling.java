package io.dbdyno.internal.plan;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Variant;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lengthens or shortens every trial of a plan. The stored profile has the times that were really run. */
final class Scaling {
    private static final Key<Double> FACTOR = Key.number(Recipe.SCALE, 0.001, 1000, "");
    private static final Map<String, Long> LEAST_MILLIS = Map.of(Keys.RAMPUP.name(), 0L, Keys.DURATION.name(), 100L);

    private Scaling() {}

    static Plan apply(Plan plan, String scale) {
        double factor;
        try {
            factor = FACTOR.parse(scale);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "The system property " + Recipe.SCALE + " cannot be '" + scale + "'.\nExpected " + e.getMessage()
                            + ".",
                    e);
        }
        return new Plan(
                plan.description(),
                plan.settings(),
                plan.variants().stream()
                        .map(variant -> new Variant(
                                variant.name(),
                                variant.series(),
                                new Settings(keys(variant.settings().values(), factor))))
                        .toList(),
                plan.parts().stream().map(part -> keys(part, factor)).toList());
    }

    private static Map<String, Object> keys(Map<?, ?> keys, double factor) {
        Map<String, Object> scaled = new LinkedHashMap<>();
        keys.forEach((name, value) -> scaled.put(name.toString(), value(name.toString(), value, factor)));
        return scaled;
    }

    private static Object value(String name, Object value, double factor) {
        Long least = LEAST_MILLIS.get(name);
        if (value instanceof Map<?, ?> varied) {
            return keys(varied, factor);
        }
        if (least == null) {
            return value;
        }
        return value instanceof List<?> values
                ? values.stream().map(each -> value(name, each, factor)).toList()
                : Units.format(Duration.ofMillis(Math.max(
                        least, Math.round(Units.parseDuration(value.toString()).toMillis() * factor))));
    }
}
