package io.dbdyno.importers.internal;

import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.source.ImportedProfile;
import io.dbdyno.importers.internal.source.Source;
import io.dbdyno.internal.engine.SecretOptions;
import io.dbdyno.internal.engine.mariadb.OptionFile;
import io.dbdyno.internal.engine.mariadb.ServerGroups;
import io.dbdyno.internal.key.Keys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns a server's option files into a profile's {@code server} section. */
public final class ServerSection {
    private static final Pattern OPENING = Pattern.compile("\\[[\\w.-]+\\s*+]\\s*+([#;].*)?|!\\s*+include(dir)?\\s.*");
    private static final Pattern GROUP = Pattern.compile("(?i)\\[(mysqld|mariadbd?|server)(-[\\d.]+)?\\s*+].*");

    private ServerSection() {}

    /** Whether the first line that is no comment is a group or an include. */
    public static boolean opens(String text) {
        return text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith(";"))
                .findFirst()
                .filter(OPENING.asMatchPredicate())
                .isPresent();
    }

    /** Whether a server's group is anywhere in the text, which may then be an option file with a mistake above it. */
    public static boolean mentioned(String text) {
        return text.lines().map(String::strip).anyMatch(GROUP.asMatchPredicate());
    }

    /** Later files override earlier ones. */
    public static ImportedProfile read(List<Source> files, String engine, Optional<String> version) {
        Path first = files.get(0).file();
        ServerGroups groups = ServerGroups.of(engine);
        OptionFile all = new OptionFile(files.stream()
                .flatMap(source -> groups.read(source.file(), source.text()).lines().stream())
                .toList());
        Optional<OptionFile.Line> versioned = groups.forOneVersion(all);
        if (versioned.isPresent() && version.filter(own -> own.contains(".")).isEmpty()) {
            throw new BadInputException(
                    versioned.get().origin() + ": [" + versioned.get().group()
                            + "] is for one version.\nSay which server reads the file, as in --engine mariadb --server-version 10.11.");
        }
        Map<String, Object> server = new LinkedHashMap<>();
        List<String> warnings = new ArrayList<>();
        groups.options(all, version).values().forEach((name, values) -> {
            if (values.contains(SecretOptions.MASK)) {
                warnings.add(name + " is left out, as a profile holds no secret.");
            } else {
                server.put(name, values.size() == 1 ? values.get(0) : values);
            }
        });
        if (server.isEmpty()) {
            throw groups.nothingIn(first);
        }
        return new ImportedProfile(Map.of(Keys.SERVER.name(), server), warnings);
    }
}
