package io.dbdyno.internal.experiment;

import static java.util.stream.Collectors.groupingBy;

import io.dbdyno.internal.profile.Keys;
import io.dbdyno.internal.profile.Plan;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.target.TargetKind;
import io.dbdyno.internal.trial.TrialSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** The order of an experiment's trials. */
public final class Schedule {
    /** The plan in words, and roughly how long it takes. */
    public record Outline(List<String> lines, Duration length) {}

    private Schedule() {}

    /** Every variant once, in a seeded random order and with the same user seeds, so that drift favours none. */
    public static List<TrialSpec> block(Plan plan, int block) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(plan.seed()).nextLong() + block);
        long userSeed = random.nextLong() >>> 11; // 53 bits survive a JSON reader that uses doubles
        List<Variant> order = new ArrayList<>(plan.variants());
        Collections.shuffle(order, new Random(random.nextLong()));
        return order.stream()
                .map(variant -> new TrialSpec(variant, block, userSeed))
                .toList();
    }

    public static Outline outline(Plan plan, Context context) {
        List<String> lines = new ArrayList<>();
        Duration length = Duration.ZERO;
        for (List<Variant> variants : byTarget(plan).values()) {
            TargetKind.Outline target =
                    TargetKind.of(variants.get(0).settings()).outline(variants, context);
            lines.addAll(target.lines());
            length = length.plus(target.setup());
            for (Variant variant : variants) {
                Settings settings = variant.settings();
                length = length.plus(settings.get(Keys.RAMPUP)
                        .plus(settings.get(Keys.DURATION))
                        .plus(target.perTrial())
                        .multipliedBy(plan.trials()));
            }
        }
        return new Outline(lines, length);
    }

    /** The variants by the name of their kind of target. */
    static Map<String, List<Variant>> byTarget(Plan plan) {
        return plan.variants().stream()
                .collect(groupingBy(
                        variant -> variant.settings().get(Keys.TARGET), LinkedHashMap::new, Collectors.toList()));
    }
}
