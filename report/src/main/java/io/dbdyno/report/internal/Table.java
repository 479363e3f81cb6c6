package io.dbdyno.report.internal;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Rows of text under headings. It knows nothing of results, so any view can lay it out in its own way. */
public record Table(List<Column> columns, List<List<String>> rows) {
    private static final String GAP = "  ";

    /** A heading; figures are aligned to the right. */
    public record Column(String heading, boolean figures) {}

    /** With no rows yet. */
    public static Table of(Column... columns) {
        return new Table(List.of(columns), new ArrayList<>());
    }

    /** The cells after the last that is given are empty. */
    public void add(String... cells) {
        rows.add(IntStream.range(0, columns.size())
                .mapToObj(at -> at < cells.length ? cells[at] : "")
                .toList());
    }

    public static Column left(String heading) {
        return new Column(heading, false);
    }

    public static Column right(String heading) {
        return new Column(heading, true);
    }

    /** The same table without the columns that are empty in every row. */
    public Table withoutEmptyColumns() {
        List<Integer> kept = IntStream.range(0, columns.size())
                .filter(at -> rows.stream().anyMatch(row -> !row.get(at).isEmpty()))
                .boxed()
                .toList();
        return new Table(
                kept.stream().map(columns::get).toList(),
                rows.stream().map(row -> kept.stream().map(row::get).toList()).toList());
    }

    /** In columns of fixed width; empty if there are no rows. */
    public String text() {
        if (rows.isEmpty()) {
            return "";
        }
        List<List<String>> lines = new ArrayList<>();
        lines.add(columns.stream().map(Column::heading).toList());
        rows.forEach(row -> lines.add(row.stream().map(PlainText::oneLine).toList()));
        int[] widths = IntStream.range(0, columns.size())
                .map(at -> lines.stream()
                        .mapToInt(line -> line.get(at).length())
                        .max()
                        .orElse(0))
                .toArray();
        return lines.stream().map(line -> layOut(line, widths) + "\n").collect(joining());
    }

    private String layOut(List<String> cells, int[] widths) {
        StringJoiner line = new StringJoiner(GAP);
        for (int at = 0; at < widths.length; at++) {
            String cell = cells.get(at);
            String padding = " ".repeat(widths[at] - cell.length());
            line.add(columns.get(at).figures() ? padding + cell : cell + padding);
        }
        return line.toString().stripTrailing();
    }
}
