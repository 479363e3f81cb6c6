package io.dbdyno.internal.engine;

import io.dbdyno.BadInputException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads option files as one engine's server does. */
public record OptionReader(String engine, OptionFormat format) {
    public static OptionReader of(String name) {
        Engine engine = Engine.named(name);
        return new OptionReader(
                engine.name(),
                engine.optionFormat()
                        .orElseThrow(() -> new BadInputException("dbdyno reads no option file for " + engine.name()
                                + ".\nGive its settings as keys: --set server.NAME=VALUE.")));
    }

    /** Whether the test holds for any engine's format. */
    public static boolean anyFormat(Predicate<OptionFormat> test) {
        return Engine.all().stream()
                .flatMap(engine -> engine.optionFormat().stream())
                .anyMatch(test);
    }

    /** The engine that a file is taken to be for, unless the user names one. */
    public static String usualFor(Path file, String text) {
        return claimant(file, text).orElseGet(Engine::usual).name();
    }

    private static Optional<Engine> claimant(Path file, String text) {
        return Engine.all().stream()
                .filter(engine -> engine.optionFormat()
                        .filter(format -> format.claims(file, text))
                        .isPresent())
                .findFirst();
    }

    /** The server's options, of every version. Refuses the file of another kind of server. */
    public OptionFile read(Path file, String text) {
        String family = claimant(file, text)
                .flatMap(Engine::optionFormat)
                .orElse(format)
                .family();
        if (!family.equals(format.family())) {
            throw new BadInputException(file + " is an option file of " + family + ", and the engine is " + engine
                    + ".\nGive that engine's own file, or its settings as keys: --set server." + engine
                    + ".NAME=VALUE.");
        }
        return OptionLines.read(format, file, text);
    }

    /** The error for a file in which the server finds nothing. */
    public BadInputException nothingIn(Path file) {
        return new BadInputException(file + " holds no server options for " + engine + ".\n" + format.adviceIfEmpty());
    }

    /** The first option that only one version reads. */
    public Optional<OptionFile.Line> forOneVersion(OptionFile file) {
        return file.lines().stream()
                .filter(line -> format.versionOf(line.group()).isPresent())
                .findFirst();
    }

    /** What a server of this version, such as 10.11.6, takes from the file. */
    public ServerOptions options(OptionFile file, Optional<String> version) {
        return file.options(
                group -> format.versionOf(group)
                        .map(wanted -> version.filter(own -> isOf(wanted, own)).isPresent())
                        .orElse(true),
                format::accumulates);
    }

    private static boolean isOf(String series, String version) {
        return (version + ".").startsWith(series + ".");
    }
}
