package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.OptionName;
import io.dbdyno.internal.engine.ServerOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Options on their way to one version of a server of the MySQL family, with a note of each change. */
public abstract class Rewrite {
    private final String version;
    private final List<FittedOptions.Change> changes = new ArrayList<>();
    private ServerOptions options;

    protected Rewrite(ServerOptions options, String version) {
        this.options = options;
        this.version = version;
    }

    protected final String version() {
        return version;
    }

    protected final FittedOptions fitted() {
        return new FittedOptions(options, List.copyOf(changes));
    }

    /** As the user spelled them. */
    protected final List<String> names() {
        return List.copyOf(options.values().keySet());
    }

    /** Sets an option in place of all its spellings, with no note. */
    protected final void replace(String bare, String value) {
        options = options.only(named(bare).negate()).with(bare, value);
    }

    protected final void rename(String old, String current) {
        Optional<String> value = value(old);
        if (value.isPresent() && value(current).isPresent()) {
            remove(old, "dropped, as " + current + " is set too", true);
        } else if (value.isPresent()) {
            remove(old, "becomes " + current, false);
            options = options.with(current, value.get());
        }
    }

    protected final void remove(String bare, String outcome, boolean lost) {

        options.only(named(bare))
                .values()
                .keySet()
                .forEach(name -> changes.add(new FittedOptions.Change(name, outcome, lost)));
        options = options.only(named(bare).negate());
    }

    protected final Optional<String> value(String bare) {
        return options.last(named(bare));
    }

    /** Whether this version lacks the option, given the options by the first version that lacks them. */
    protected final boolean isAmong(Map<String, List<String>> gone, String bare) {
        return gone.entrySet().stream()
                .anyMatch(since -> from(since.getKey()) && since.getValue().contains(bare));
    }

    private static Predicate<String> named(String bare) {
        return name -> OptionName.of(name).bare().equals(bare);
    }

    protected final boolean from(String first) {
        return Arrays.compare(numbers(version), numbers(first)) >= 0;
    }

    private static int[] numbers(String version) {
        return Pattern.compile("\\d{1,9}")
                .matcher(version)
                .results()
                .mapToInt(n -> Integer.parseInt(n.group()))
                .toArray();
    }
}
