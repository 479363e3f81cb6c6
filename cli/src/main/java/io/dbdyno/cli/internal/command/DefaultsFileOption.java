package io.dbdyno.cli.internal.command;

import io.dbdyno.internal.options.DefaultsFile;
import io.dbdyno.internal.profile.Plan;
import io.dbdyno.internal.profile.Profile;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.target.TargetKind;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that takes server options from the user's own file. */
final class DefaultsFileOption {
    @Option(
            names = "--defaults-file",
            paramLabel = "FILE",
            order = 4,
            description = "Take server options from this my.cnf, over the profile's.")
    @Nullable
    Path file;

    /** Plans the profile with the file's options, and the command line's other changes over those. */
    Plan plan(Profile profile, Function<Profile, Plan> planner) {
        return planner.apply(
                file == null ? profile : DefaultsFile.apply(file, profile, () -> versions(planner.apply(profile))));
    }

    private static Set<Optional<String>> versions(Plan plan) {
        return plan.variants().stream()
                .map(variant -> variant.settings().only(name -> name.startsWith("target.")))
                .distinct()
                .map(target -> TargetKind.of(target).serverVersion(target, Context.silent()))
                .collect(Collectors.toSet());
    }
}
