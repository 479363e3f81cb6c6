package io.dbdyno.internal.workload.data;

import io.dbdyno.internal.engine.Catalog.Entry;
import io.dbdyno.internal.engine.Catalog.Kind;
import io.dbdyno.internal.workload.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * What stands under a workload's names in a database. Other names are never looked at: {@code CREATE TABLE ... LIKE}
 * copies a comment, so a mark alone does not make a table ours.
 *
 * @param ours the objects with this workload's mark, tables first
 * @param foreign the other objects that have one of its names
 * @param absent its names that nothing has
 */
record Survey(List<Entry> ours, List<Entry> foreign, List<String> absent) {
    static Survey of(List<Entry> entries, String workload, List<String> tables, List<String> procedures) {
        List<Entry> ours = new ArrayList<>();
        List<Entry> foreign = new ArrayList<>();
        List<String> absent = new ArrayList<>();
        BiConsumer<String, Boolean> sort = (name, procedure) -> entries.stream()
                .filter(entry -> procedure
                        ? entry.kind() == Kind.PROCEDURE && entry.name().equalsIgnoreCase(name)
                        : entry.kind() != Kind.PROCEDURE && entry.name().equals(name))
                .findFirst()
                .ifPresentOrElse(
                        entry -> (marked(entry, workload) ? ours : foreign).add(entry), () -> absent.add(name));
        tables.forEach(name -> sort.accept(name, false));
        procedures.forEach(name -> sort.accept(name, true));
        return new Survey(ours, foreign, absent);
    }

    private static boolean marked(Entry entry, String workload) {
        return entry.kind() != Kind.VIEW
                && Mark.parse(entry.comment())
                        .filter(mark -> mark.workload().equals(workload))
                        .isPresent();
    }

    boolean isEmpty() {
        return ours.isEmpty() && foreign.isEmpty();
    }

    /** The different marks on our tables. A whole load leaves exactly one. */
    List<Mark> marks() {
        return ours.stream()
                .filter(entry -> entry.kind() == Kind.TABLE)
                .flatMap(entry -> Mark.parse(entry.comment()).stream())
                .distinct()
                .toList();
    }

    /** Whether a load, or a removal, was broken off. What is left is then worth nothing. */
    boolean unfinished() {
        return marks().stream().anyMatch(mark -> !mark.complete())
                || (marks().isEmpty() && !ours.isEmpty() && foreign.isEmpty());
    }

    List<String> ourNames(Kind kind) {
        return ours.stream()
                .filter(entry -> entry.kind() == kind)
                .map(Entry::name)
                .toList();
    }

    /** Another workload of ours that has taken these names. */
    Optional<String> otherWorkload() {
        return foreign.stream()
                .flatMap(entry -> Mark.parse(entry.comment()).stream())
                .map(Mark::workload)
                .findFirst();
    }

    /** Such as {@code table orders, procedure slev}. */
    String foreignNames() {
        String first = foreign.stream().limit(3).map(Survey::describe).collect(Collectors.joining(", "));
        return foreign.size() > 3 ? first + " and " + (foreign.size() - 3) + " more" : first;
    }

    static String describe(Entry entry) {
        return entry.kind().name().toLowerCase(Locale.ROOT) + " " + entry.name();
    }
}
