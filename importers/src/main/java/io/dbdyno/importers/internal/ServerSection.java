package io.dbdyno.importers.internal;

import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.source.ImportedProfile;
import io.dbdyno.importers.internal.source.Source;
import io.dbdyno.internal.engine.OptionFile;
import io.dbdyno.internal.engine.OptionReader;
import io.dbdyno.internal.engine.SecretOptions;
import io.dbdyno.internal.key.Keys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a server's option files into a profile's {@code server} section. */
public final class ServerSection {

    private ServerSection() {}

    /** Later files override earlier ones. */
    public static ImportedProfile read(List<Source> files, String engine, Optional<String> version) {
        Path first = files.get(0).file();
        OptionReader groups = OptionReader.of(engine);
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
