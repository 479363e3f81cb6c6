package io.dbdyno.internal.options;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.options.mariadb.MariaDbFile;
import io.dbdyno.internal.profile.Keys;
import io.dbdyno.internal.profile.Profile;
import io.dbdyno.internal.server.ServerOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Puts a user's option file into a profile, which then runs without the file. */
public final class DefaultsFile {
    private DefaultsFile() {}

    /**
     * The profile with the file's options over its own.
     *
     * @param versions of the variants' servers, each absent if unknown; asked for only if the file depends on them
     */
    public static Profile apply(Path path, Profile profile, Supplier<Set<Optional<String>>> versions) {
        OptionFile file = MariaDbFile.read(path);
        if (file.lines().isEmpty()) {
            throw new BadInputException(path + " holds no server options.\nPut them under [mysqld] or [mariadb].");
        }
        ServerOptions options = MariaDbFile.options(file, Optional.empty());
        Optional<OptionFile.Line> versioned = file.lines().stream()
                .filter(line -> MariaDbFile.isVersioned(line.group()))
                .findFirst();
        if (versioned.isPresent()) {
            Set<Optional<String>> known = versions.get();
            List<ServerOptions> each = known.stream()
                    .map(version -> MariaDbFile.options(file, version))
                    .distinct()
                    .toList();
            if (each.size() != 1 || known.contains(Optional.<String>empty())) {
                throw new BadInputException(
                        versioned.get().origin() + ": [" + versioned.get().group()
                                + "] is for one version, and the variants' versions differ or are not known before the run."
                                + "\nMove its options to [mysqld], or into the profile of the variant that they are for.");
            }
            options = each.get(0);
        }
        Profile changed = profile;
        for (Map.Entry<String, List<String>> option : options.values().entrySet()) {
            changed = changed.setUnlessVaried(
                    Keys.SERVER.name() + "." + option.getKey(), option.getValue(), path.toString());
        }
        return changed;
    }
}
