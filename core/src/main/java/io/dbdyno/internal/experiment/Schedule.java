package io.dbdyno.internal.experiment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.model.ExperimentKeys;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.target.ClientTargetKind;
import io.dbdyno.internal.target.Journal;
import io.dbdyno.internal.target.RentingTargetKind;
import io.dbdyno.internal.target.TargetRequest;
import io.dbdyno.internal.trial.TrialSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** The order of an experiment's trials. */
public final class Schedule {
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

    /** The first so many blocks, split into turns: only variants whose machines exist at once can alternate. */
    static List<List<TrialSpec>> turns(Plan plan, int blocks) {
        Map<Variant, List<TrialSpec>> turnOf = new HashMap<>();
        Map<String, List<TrialSpec>> turns = new LinkedHashMap<>();
        for (Variant variant : plan.variants()) {
            turnOf.put(variant, turns.computeIfAbsent(turn(plan, variant), absent -> new ArrayList<>()));
        }
        int first = plan.settings().find(ExperimentKeys.WARMUP).orElse(false) ? 0 : 1;
        for (int block = first; block <= blocks; block++) {
            block(plan, block)
                    .forEach(
                            trial -> requireNonNull(turnOf.get(trial.variant())).add(trial));
        }
        List<String> groups = plan.variants().stream()
                .map(variant -> Keys.group(variant.settings()))
                .distinct()
                .toList();
        turns.values()
                .forEach(turn -> turn.sort(Comparator.comparingInt(
                        trial -> groups.indexOf(Keys.group(trial.variant().settings())))));
        return List.copyOf(turns.values());
    }

    /** A search needs a variant to itself until it has ended. */
    static String turn(Plan plan, Variant variant) {
        return plan.settings().find(ExperimentKeys.SEARCH_P99).isPresent()
                ? variant.name()
                : RentingTargetKind.machinesOf(variant.settings());
    }

    /** One for each kind of target that runs some of the plan's variants. */
    static List<TargetRequest> bookings(Plan plan, List<TrialSpec> trials, Journal journal) {
        return plan.variants().stream()
                .collect(groupingBy(
                        variant -> ClientTargetKind.running(variant.settings()).name(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(variants -> {
                    Set<Variant> own = Set.copyOf(variants);
                    return new TargetRequest(
                            variants,
                            trials.stream()
                                    .filter(trial -> own.contains(trial.variant()))
                                    .toList(),
                            plan.settings(),
                            journal);
                })
                .toList();
    }
}
