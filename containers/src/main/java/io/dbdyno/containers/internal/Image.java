package io.dbdyno.containers.internal;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An image that the engine has.
 *
 * @param name as the user wrote it
 * @param id stays the same if the tag moves during an experiment
 * @param digest the registry's, or the id of an image that was never pushed
 * @param command its entry point and arguments
 */
record Image(String name, String id, String digest, List<String> environment, List<String> command) {
    /** The first group of this pattern, in the first variable that matches it as {@code NAME=value}. */
    Optional<String> version(Pattern variable) {
        return environment.stream()
                .map(variable::matcher)
                .filter(Matcher::matches)
                .findFirst()
                .map(found -> found.group(1));
    }
}
