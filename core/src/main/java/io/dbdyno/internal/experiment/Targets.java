package io.dbdyno.internal.experiment;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.profile.Keys;
import io.dbdyno.internal.profile.Plan;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.target.TargetKind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The open targets of one experiment. */
final class Targets implements AutoCloseable {
    private final Map<String, List<Variant>> variants;
    private final Context context;
    private final Map<String, OpenTarget> open = new LinkedHashMap<>();

    private final Set<Variant> prepared = new HashSet<>();

    Targets(Plan plan, Context context) {
        this.variants = Schedule.byTarget(plan);
        this.context = context;
    }

    /** The variant's target, which is opened, and prepared for the variant, on first use. */
    OpenTarget prepared(Variant variant) throws InterruptedException {
        String kind = variant.settings().get(Keys.TARGET);
        OpenTarget target = open.get(kind);
        if (target == null) {
            target = TargetKind.of(variant.settings()).open(requireNonNull(variants.get(kind)), context);
            open.put(kind, target);
        }
        if (prepared.add(variant)) {
            target.prepare(variant);
        }
        return target;
    }

    /** Closes every target, even if one fails. */
    @Override
    public void close() {
        RuntimeException first = null;
        for (OpenTarget target : open.values()) {
            try {
                target.close();
            } catch (RuntimeException e) {
                if (first == null) {
                    first = e;
                } else {
                    first.addSuppressed(e);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
