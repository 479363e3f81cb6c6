package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.model.Check;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Where conditions fail. All places are counted and the first few are kept, so wrecked data needs no more memory. */
final class Violations {
    private static final int SHOWN = 3;

    private final Map<Condition, Long> counts = new EnumMap<>(Condition.class);
    private final Map<Condition, List<String>> places = new EnumMap<>(Condition.class);
    private final Map<Condition, String> notes = new EnumMap<>(Condition.class);

    /** Records one place where the condition fails, saying by how much. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    void add(Condition condition, String format, Object... values) {
        if (counts.merge(condition, 1L, Long::sum) <= SHOWN) {
            places.computeIfAbsent(condition, key -> new ArrayList<>()).add(String.format(Locale.ROOT, format, values));
        }
    }

    void nextOrder(Snapshot.District district) {
        add(
                Condition.NEXT_ORDER,
                "%s: d_next_o_id is %d, the highest o_id %d and the highest no_o_id %s",
                district.place(),
                district.nextOrder(),
                district.highestOrder(),
                district.waiting() == 0 ? "absent" : Long.toString(district.highestWaiting()));
    }

    void holes(Snapshot.District district) {
        add(
                Condition.NO_HOLES,
                "%s: %,d missing between %d and %d",
                district.place(),
                district.holes(),
                district.lowestWaiting(),
                district.highestWaiting());
    }

    void missingLines(Snapshot.Place place, long count) {
        add(Condition.DISTRICT_LINES, "%s: %,d too %s", place, Math.abs(count), count > 0 ? "few" : "many");
    }

    /** A sentence that ends the condition's detail, whether it fails or not. */
    void note(Condition condition, String sentence) {
        notes.put(condition, sentence);
    }

    /** The outcome, where {@code scope} says what was tested, such as "4 warehouses". */
    Check outcome(Condition condition, String scope) {
        long count = counts.getOrDefault(condition, 0L);
        StringBuilder detail =
                new StringBuilder(condition.rule).append(" (").append(scope).append(')');
        if (count > 0) {
            detail.append(". Fails at ").append(String.join("; ", places.getOrDefault(condition, List.of())));
        }
        if (count > SHOWN) {
            detail.append(String.format(Locale.ROOT, "; and %,d more", count - SHOWN));
        }
        if (notes.containsKey(condition)) {
            detail.append(". ").append(notes.get(condition));
        }
        return new Check("condition " + condition.number, count == 0, detail.toString());
    }

    static String warehouses(int count) {
        return String.format(Locale.ROOT, count == 1 ? "%,d warehouse" : "%,d warehouses", count);
    }
}
