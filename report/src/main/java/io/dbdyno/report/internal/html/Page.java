package io.dbdyno.report.internal.html;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.VariantResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the sections draw from.
 *
 * @param timelines by variant name
 */
record Page(StoredResult stored, Palette palette, Map<String, Timeline> timelines) {
    static Page of(StoredResult stored) {
        Map<String, Timeline> timelines = new HashMap<>();
        for (VariantResult variant : stored.result().variants()) {
            timelines.put(
                    variant.name(),
                    Timeline.of(variant.trials().stream()
                            .filter(Trial::valid)
                            .flatMap(trial -> stored.record(variant, trial).stream())
                            .map(TrialRecord::series)
                            .toList()));
        }
        return new Page(stored, new Palette(stored.result().variants()), timelines);
    }

    List<VariantResult> variants() {
        return result().variants();
    }

    ResultFile result() {
        return stored.result();
    }

    Timeline timeline(VariantResult variant) {
        return requireNonNull(timelines.get(variant.name()));
    }
}
