package io.dbdyno.cli.internal.command;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Services;
import io.dbdyno.internal.result.AtomicFile;
import io.dbdyno.internal.result.Json;
import io.dbdyno.internal.result.ResultFolder;
import io.dbdyno.internal.result.ResultPage;
import io.dbdyno.internal.result.StoredResult;
import io.dbdyno.internal.result.TrialsCsv;
import io.dbdyno.report.internal.MarkdownReport;
import io.dbdyno.report.internal.Redaction;
import io.dbdyno.report.internal.TextReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** In which form, and where, a stored result is shown. */
final class ViewOptions {
    /** The forms, with their files' endings. */
    enum Format {
        HTML("html"),
        MARKDOWN("md"),
        CSV("csv"),
        TEXT("txt"),
        JSON("json");

        private final String ending;

        Format(String ending) {
            this.ending = ending;
        }

        String render(StoredResult stored) {
            return switch (this) {
                case HTML -> Services.all(ResultPage.class).get(0).render(stored);
                case MARKDOWN -> MarkdownReport.render(stored);
                case CSV -> TrialsCsv.of(stored.result().variants());
                case TEXT -> TextReport.render(stored);
                case JSON -> Json.pretty(stored.result());
            };
        }

        static Optional<Format> named(String word) {
            return Stream.of(values())
                    .filter(format -> format.name().equalsIgnoreCase(word) || format.ending.equalsIgnoreCase(word))
                    .findFirst();
        }
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            order = 40,
            description = "html, markdown, csv or text. Without --out, it goes to standard output.")
    @Nullable
    String format;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            order = 41,
            description = "A file to write, in the format that its ending names; or a folder to put it in.")
    @Nullable
    Path out;

    @Option(
            names = "--redact",
            order = 42,
            description = "Take out host names, addresses and accounts, for publishing.")
    boolean redact;

    /** Writes the file, if one is asked for, and prints the result: as asked, or else as text. */
    void show(StoredResult stored, Invocation invocation) {
        StoredResult shown = redact ? Redaction.of(stored) : stored;
        Optional<Format> asked = Optional.ofNullable(format)
                .map(word -> Format.named(word)
                        .orElseThrow(() -> new BadInputException(
                                "There is no format named '" + word + "'.\nUse html, markdown, csv or text.")));
        if (out == null
                && invocation.json
                && asked.filter(form -> form != Format.JSON).isPresent()) {
            throw new BadInputException(
                    "--json and --format both want standard output.\nAdd --out FILE for the other format.");
        }
        invocation.answer(shown.result(), (out == null ? asked.orElse(Format.TEXT) : Format.TEXT).render(shown));
        if (out != null) {
            Optional<Format> ending = Files.isDirectory(out)
                    ? Optional.empty()
                    : Format.named(String.valueOf(out.getFileName()).replaceFirst("^.*\\.|^[^.]*$", ""));
            Format form = asked.or(() -> ending).orElse(Format.HTML);
            Path file =
                    Files.isDirectory(out) || !String.valueOf(out.getFileName()).contains(".")
                            ? out.resolve("report." + form.ending)
                            : out;
            refuseToReplaceResults(file);
            AtomicFile.write(file, form.render(shown));
            invocation.terminal().message("The report is in " + file + "\n");
        }
    }

    private static void refuseToReplaceResults(Path file) {
        if (Files.exists(file)
                && Stream.of(ResultFolder.RESULT, ResultFolder.PROFILE, "trials.csv")
                        .anyMatch(file::endsWith)) {
            throw new BadInputException(
                    file + " is part of a result, and results are never overwritten.\nGive --out another name.");
        }
    }
}
