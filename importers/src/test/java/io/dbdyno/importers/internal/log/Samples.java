package io.dbdyno.importers.internal.log;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.importers.internal.source.Source;
import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.VariantResult;
import io.dbdyno.internal.model.Warning;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Logs, and what they give. Those named real-* were written by sysbench 1.0.20, HammerDB 6.0 and nmon 16n; the rest are made up. */
record Samples(ResultFile result, List<TrialRecord> records, boolean everyRunCounts) {
    static String text(String name) {
        try (InputStream in = requireNonNull(Samples.class.getResourceAsStream("/logs/" + name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\n\r", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Samples of(String... names) {
        return read(Stream.of(names).map(Samples::text).toArray(String[]::new));
    }

    static Samples read(String... texts) {
        return read(Optional.empty(), Duration.ZERO, texts);
    }

    static Samples read(Optional<String> workload, Duration nmonAhead, String... texts) {
        Logs logs = Logs.read(
                IntStream.range(0, texts.length)
                        .mapToObj(at -> new Source(Path.of("file" + (at + 1)), texts[at]))
                        .toList(),
                workload,
                nmonAhead);
        List<TrialRecord> records = new ArrayList<>();
        return new Samples(logs.result((variant, record) -> records.add(record)), records, logs.everyRunCounts());
    }

    VariantResult variant() {
        assertThat(result.variants()).hasSize(1);
        return result.variants().get(0);
    }

    Trial trial() {
        assertThat(records).hasSize(1);
        return records.get(0).trial();
    }

    List<@Nullable Double> column(String name) {
        return records.get(records.size() - 1).series().columns().getOrDefault(name, List.of());
    }

    List<String> names() {
        return result.variants().stream().map(VariantResult::name).toList();
    }

    /** Empty if there is none. */
    String warning(String code) {
        return result.warnings().stream()
                .filter(warning -> warning.code().equals(code))
                .map(Warning::message)
                .collect(joining("\n"));
    }
}
