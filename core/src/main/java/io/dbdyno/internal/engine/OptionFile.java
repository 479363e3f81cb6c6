package io.dbdyno.internal.engine;

import io.dbdyno.internal.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The options of a server's file and of the files that it includes, in the order in which the server reads them. */
public record OptionFile(List<Line> lines) {
    static final int MAX_BYTES = 1 << 20;

    /**
     * One option.
     *
     * @param group in lower case; empty in a file that has none
     * @param name as it was spelled
     * @param value absent for a bare flag
     * @param origin file and line, for errors
     */
    public record Line(String group, String name, @Nullable String value, String origin) {}

    /** The text of an option file. */
    public static String text(Path file) {
        return TextFile.readLeniently(file, MAX_BYTES);
    }

    /** Each option of these groups once, as it was last spelled. A bare flag's value is empty. */
    ServerOptions options(Predicate<String> groups, Predicate<String> accumulates) {
        Map<String, String> spellings = new HashMap<>();
        Map<String, List<String>> options = new LinkedHashMap<>();
        for (Line line : lines) {
            if (groups.test(line.group())) {
                OptionName name = OptionName.of(line.name());
                List<String> earlier = options.remove(spellings.put(name.identity(), name.full()));
                List<String> values = earlier != null && accumulates.test(name.bare()) ? earlier : new ArrayList<>();
                values.add(Objects.requireNonNullElse(line.value(), ""));
                options.put(name.full(), values);
            }
        }
        return new ServerOptions(options);
    }
}
