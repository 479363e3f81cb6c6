package io.dbdyno.importers.internal.sysbench;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.TextFile;
import io.dbdyno.internal.key.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sysbench's {@code --config-file} as 1.0.20 does. */
final class ConfigFile {
    private static final int MAX_BYTES = 1 << 16;
    private static final Pattern OPTION = Pattern.compile("--config[-_]file=(.+)", Pattern.DOTALL);
    private static final Pattern SETTING =
            Pattern.compile("([A-Za-z][\\w-]{0,60})=\\s*+(?:\"([^\"]*+)\"|([^\\s#]*+)).*");

    /** Those of sysbench itself and its drivers. A script's own options get their defaults after the file is read. */
    private static final Pattern READ = Pattern.compile("(?!mysql-storage-engine|pgsql-variant)"
            + "((mysql|pgsql|db|rand|report|thread|oltp|max)-.*|(num-)?threads|(warmup-)?time|events|(tx-)?rate"
            + "|percentile|histogram|verbosity|debug|validate|forced-shutdown)");

    private ConfigFile() {}

    /**
     * The words with each file's options in its place, so that they override those before it.
     *
     * @param script beside which a file is sought that is not in the working folder
     */
    static List<String> expand(List<String> words, String where, Path script, Set<String> warnings) {
        List<String> all = new ArrayList<>();
        for (String word : words) {
            Matcher option = OPTION.matcher(word);
            if (!option.matches() || ShellVariables.unknownIn(word).isPresent()) {
                all.add(word);
                continue;
            }
            Path named = TextFile.path(option.group(1));
            Path file = Files.exists(named) ? named : script.resolveSibling(named);
            if (!Files.isRegularFile(file)) {
                throw new BadInputException(where + ": there is no file " + named
                        + ", which --config-file names.\nImport from the folder that sysbench ran in.");
            }
            all.addAll(options(file, warnings));
        }
        return all;
    }

    private static List<String> options(Path file, Set<String> warnings) {
        List<String> options = new ArrayList<>();
        List<String> lines = TextFile.readLeniently(file, MAX_BYTES).lines().toList();
        for (int at = 0; at < lines.size(); at++) {
            String where = file + ":" + (at + 1);
            Matcher setting = SETTING.matcher(lines.get(at));
            if (setting.matches() && READ.matcher(Names.plain(setting.group(1))).matches()) {
                options.add("--" + setting.group(1) + "="
                        + TextFile.intact(where, Objects.requireNonNullElse(setting.group(2), setting.group(3))));
            } else if (!lines.get(at).matches("\\s*+([#;\\[].*)?")) {
                TextFile.requireText(file, "\n".repeat(at) + lines.get(at));
                warnings.add(where + ": sysbench passes over this line, and so does the profile. "
                        + (setting.matches()
                                ? "A script's own options count only in the command."
                                : "Write it as name=value, with no spaces."));
            }
        }
        return options;
    }
}
