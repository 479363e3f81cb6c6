package io.dbdyno.internal.engine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A user's options, as a managed server is given them.
 *
 * @param changes how they differ from what was asked
 */
public record FittedOptions(ServerOptions options, List<Change> changes) {
    /**
     * What became of one option.
     *
     * @param name as the user spelled it
     * @param outcome the words that follow the name, such as "is dropped: ..."
     * @param lost whether the user's value has no effect
     */
    public record Change(String name, String outcome, boolean lost) {}

    public FittedOptions then(Function<ServerOptions, FittedOptions> step) {
        FittedOptions next = step.apply(options);
        return new FittedOptions(
                next.options,
                Stream.concat(changes.stream(), next.changes.stream()).toList());
    }

    /** One sentence for each outcome. */
    public List<String> notices() {
        Map<String, StringJoiner> names = new LinkedHashMap<>();
        changes.forEach(change -> names.computeIfAbsent(change.outcome(), outcome -> new StringJoiner(", "))
                .add(change.name()));
        return names.entrySet().stream()
                .map(entry -> "Server option " + entry.getValue() + ": " + entry.getKey() + ".")
                .toList();
    }
}
