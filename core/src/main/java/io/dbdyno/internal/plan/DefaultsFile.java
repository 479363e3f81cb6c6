package io.dbdyno.internal.plan;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.OptionFile;
import io.dbdyno.internal.engine.OptionReader;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.key.Keys;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Puts a user's option file into a profile, which then runs without the file. */
public final class DefaultsFile {
    private DefaultsFile() {}

    /**
     * The profile with the file's options over its own. Where the variants' engines read the file differently, each
     * gets its own options.
     *
     * @param engines of the variants' servers
     * @param versions of an engine's servers, each absent if unknown; asked for only if the file depends on them
     */
    public static Profile apply(
            Path path,
            String text,
            Profile profile,
            Set<String> engines,
            Function<String, Set<Optional<String>>> versions) {
        Map<String, Map<String, List<String>>> byEngine = new LinkedHashMap<>();
        List<OptionReader> readers =
                engines.stream().sorted().map(OptionReader::of).toList();
        readers.forEach(reader -> byEngine.put(
                reader.engine(),
                options(reader.read(path, text), reader, versions).values()));
        if (byEngine.values().stream().allMatch(Map::isEmpty)) {
            throw readers.get(0).nothingIn(path);
        }
        Profile changed = profile;
        for (Map.Entry<String, Map<String, List<String>>> engine : byEngine.entrySet()) {
            for (Map.Entry<String, List<String>> option : engine.getValue().entrySet()) {
                boolean shared = byEngine.values().stream()
                        .allMatch(other -> option.getValue().equals(other.get(option.getKey())));
                changed = changed.setUnlessVaried(
                        Keys.SERVER.name() + "." + (shared ? "" : engine.getKey() + ".") + option.getKey(),
                        option.getValue(),
                        path.toString());
            }
        }
        return changed;
    }

    private static ServerOptions options(
            OptionFile file, OptionReader reader, Function<String, Set<Optional<String>>> versions) {
        Optional<OptionFile.Line> versioned = reader.forOneVersion(file);
        if (versioned.isEmpty()) {
            return reader.options(file, Optional.empty());
        }
        Set<Optional<String>> known = versions.apply(reader.engine());
        List<ServerOptions> each = known.stream()
                .map(version -> reader.options(file, version))
                .distinct()
                .toList();
        if (each.size() != 1 || known.contains(Optional.<String>empty())) {
            throw new BadInputException(
                    versioned.get().origin() + ": [" + versioned.get().group()
                            + "] is for one version, and the variants' versions differ or are not known before the run."
                            + "\nMove its options to [mysqld], or into the profile of the variant that they are for.");
        }
        return each.get(0);
    }
}
