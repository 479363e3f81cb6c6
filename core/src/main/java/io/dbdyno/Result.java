package io.dbdyno;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dbdyno.internal.analysis.VariantComparison;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.model.Json;
import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.internal.model.VariantResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What an experiment found. */
public final class Result {
    private final StoredResult stored;
    private final Path folder;

    Result(StoredResult stored, Path folder) {
        this.stored = stored;
        this.folder = folder.toAbsolutePath();
    }

    /**
     * Opens a stored result.
     *
     * @param path a result folder, or its {@code result.json} under any name
     * @return the result
     * @throws BadInputException if it is missing, damaged or of a later format
     */
    public static Result read(Path path) {
        return new Result(
                StoredResult.read(path),
                Files.isDirectory(path)
                        ? path
                        : requireNonNull(path.toAbsolutePath().getParent()));
    }

    /** {@return every variant, the baseline first} */
    public List<Summary> variants() {
        return file().variants().stream().map(Summary::new).toList();
    }

    /**
     * Gives the only variant.
     *
     * @return its figures
     * @throws BadInputException if there are several
     */
    public Summary variant() {
        if (file().variants().size() != 1) {
            throw new BadInputException("The result has " + file().variants().size() + " variants.\nName one of: "
                    + file().variants().stream().map(VariantResult::name).collect(joining(", ")) + ".");
        }
        return variants().get(0);
    }

    /**
     * Gives one variant.
     *
     * @param name as the report shows it
     * @return its figures
     * @throws BadInputException if there is none of that name
     */
    public Summary variant(String name) {
        return variants().stream()
                .filter(variant -> variant.name().equals(name))
                .findFirst()
                .orElseGet(() -> Names.pick("variant", name, variants(), Summary::name));
    }

    /** {@return each variant against the first with its user count, as the report compares them} */
    public List<Comparison> comparisons() {
        return file().comparisons().stream()
                .map(found -> new Comparison(VariantComparison.within(
                        file(), file().variant(found.baseline()), file().variant(found.candidate()), found.metric())))
                .toList();
    }

    /**
     * Compares two of its variants.
     *
     * @param baseline a variant's name
     * @param candidate another's
     * @param metric what is compared
     * @return the comparison
     */
    public Comparison compare(String baseline, String candidate, Metric metric) {
        return compare(baseline, candidate, metric.key());
    }

    /**
     * Compares two of its variants on any metric, such as a workload's own.
     *
     * @param baseline a variant's name
     * @param candidate another's
     * @param metric as in {@code result.json}, such as {@code workload.rowsPerSecond}
     * @return the comparison
     */
    public Comparison compare(String baseline, String candidate, String metric) {
        return new Comparison(VariantComparison.within(
                file(), variant(baseline).stored(), variant(candidate).stored(), metric));
    }

    /**
     * Compares each variant with its counterpart in an earlier result. The trials did not take turns, so a small difference
     * in a timing may come from the machine.
     *
     * @param baseline the earlier result
     * @param metric what is compared
     * @return one comparison for each variant that has a counterpart
     * @throws BadInputException if none has
     */
    public List<Comparison> compare(Result baseline, Metric metric) {
        return compare(baseline, metric.key());
    }

    /**
     * Does the same on any metric.
     *
     * @param baseline the earlier result
     * @param metric as in {@code result.json}, such as {@code workload.rowsPerSecond}
     * @return one comparison for each variant that has a counterpart
     */
    public List<Comparison> compare(Result baseline, String metric) {
        return VariantComparison.across(baseline.file(), file(), metric).stream()
                .map(Comparison::new)
                .toList();
    }

    /**
     * Compares a variant with figures that were kept from another run, such as its {@link Summary#values}.
     *
     * @param baseline what to call those figures
     * @param values one for each trial, from 0 up
     * @param candidate a variant's name
     * @param metric what the figures are of
     * @return the comparison, which is unpaired
     */
    public Comparison compare(String baseline, List<Double> values, String candidate, Metric metric) {
        if (!values.stream().allMatch(value -> value >= 0 && Double.isFinite(value))) {
            throw new BadInputException(
                    "The figures of '" + baseline + "' are " + values + ".\nGive numbers from 0 up.");
        }
        return new Comparison(VariantComparison.recorded(
                file(), baseline, values, variant(candidate).stored(), metric.key()));
    }

    /** {@return the gates that the experiment's {@code gates.*} keys asked for} */
    public List<Gate> gates() {
        return file().gates().stream().map(Gate::new).toList();
    }

    /** {@return whether every trial was run and is valid} */
    public boolean isValid() {
        return file().status() == ResultFile.Status.COMPLETE && !file().anyTrialInvalid();
    }

    /** {@return reasons to doubt it: the messages of each stable code, such as {@code spread}} */
    public Map<String, List<String>> warnings() {
        Map<String, List<String>> byCode = new LinkedHashMap<>();
        file().warnings()
                .forEach(warning -> byCode.computeIfAbsent(warning.code(), absent -> new ArrayList<>())
                        .add((warning.variant() == null ? "" : warning.variant() + ": ") + warning.message()));
        return byCode;
    }

    /** {@return what else the user should know} */
    public List<String> notices() {
        return List.copyOf(file().notices());
    }

    /** {@return the folder with {@code result.json} and, if {@code dbdyno-report} is on the class path, {@code report.html}} */
    public Path folder() {
        return folder;
    }

    /** {@return the content of {@code result.json}} */
    public String json() {
        return Json.pretty(file());
    }

    @Override
    public String toString() {
        return Stream.concat(variants().stream(), comparisons().stream())
                .map(Object::toString)
                .collect(joining("\n"));
    }

    private ResultFile file() {
        return stored.result();
    }
}
