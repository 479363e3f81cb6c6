package io.dbdyno.internal.plan;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.key.Attached;
import io.dbdyno.internal.key.Settings;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An experiment as a program's calls describe it: every workload on every target, and then the changes. */
public record Recipe(Profile base, List<Choice> workloads, List<Choice> targets, List<UnaryOperator<Profile>> changes) {
    public static final Recipe EMPTY = of(Profile.EMPTY);
    public static final String SCALE = "dbdyno.scale";

    private static final String ORIGIN = "Experiment";

    public static Recipe of(Profile base) {
        return new Recipe(base, List.of(), List.of(), List.of());
    }

    /** The validated keys of a target alone. */
    public static Settings settingsOf(Choice target, Passwords passwords) {
        return Planner.target(target.onto(Profile.EMPTY, passwords), passwords);
    }

    public Recipe withWorkloads(List<Choice> chosen) {
        return new Recipe(base, chosen, targets, changes);
    }

    public Recipe withTargets(List<Choice> chosen) {
        return new Recipe(base, workloads, chosen, changes);
    }

    public Recipe set(String key, Object value) {
        requireNonNull(value, key);
        return then(profile -> set(profile, key, value));
    }

    public Recipe vary(String key, List<Object> values) {
        return then(
                profile -> profile.vary(key, values.stream().map(Recipe::text).toList(), ORIGIN));
    }

    /** The scale is the value of the system property, if it is set. */
    public Plan plan(Passwords passwords, @Nullable String scale) {
        Profile profile = Profile.combine(each(each(List.of(base), workloads, passwords), targets, passwords));
        for (UnaryOperator<Profile> change : changes) {
            profile = change.apply(profile);
        }
        Plan plan = Planner.plan(profile, passwords);
        return scale == null || scale.isBlank() ? plan : Stretching.apply(plan, scale);
    }

    static Profile set(Profile profile, String key, Object value) {
        if (value instanceof Attached attached) {
            return profile.attach(key, attached, ORIGIN);
        }
        return value instanceof Collection<?> items
                ? profile.set(key, items.stream().map(Recipe::text).toList(), ORIGIN)
                : profile.set(key, text(value), ORIGIN);
    }

    static String text(Object value) {
        return value instanceof Duration time ? Units.format(time) : value.toString();
    }

    private static List<Profile> each(List<Profile> profiles, List<Choice> choices, Passwords passwords) {
        if (choices.isEmpty()) {
            return profiles;
        }
        return profiles.stream()
                .flatMap(profile -> choices.stream().map(choice -> {
                    Profile chosen = choice.onto(profile, passwords);
                    return choices.size() > 1 ? chosen.alsoNamed(choice.among(choices)) : chosen;
                }))
                .toList();
    }

    private Recipe then(UnaryOperator<Profile> change) {
        return new Recipe(
                base,
                workloads,
                targets,
                Stream.concat(changes.stream(), Stream.of(change)).toList());
    }
}
