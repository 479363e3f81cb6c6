package io.dbdyno.report.internal.html;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.li;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;

import io.dbdyno.internal.model.VariantResult;
import io.dbdyno.report.internal.Table;
import j2html.tags.DomContent;
import j2html.tags.specialized.TrTag;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pieces that several sections use. */
final class Blocks {
    private Blocks() {}

    static DomContent note(String text) {
        return p(text).withClass("note");
    }

    static List<DomContent> bullets(List<String> items) {
        return items.isEmpty() ? List.of() : List.of(ul(each(items, item -> li(item))));
    }

    /** Nothing if the table has no rows. */
    static List<DomContent> tabulate(Table table) {
        if (table.rows().isEmpty()) {
            return List.of();
        }
        List<Table.Column> columns = table.columns();
        DomContent head = tr(each(columns, column -> th(column.heading()).withCondClass(column.figures(), "figure")));
        return List.of(div(table(thead(head), tbody(each(table.rows(), row -> cells(columns, row)))))
                .withClass("table"));
    }

    private static DomContent cells(List<Table.Column> columns, List<String> row) {
        TrTag cells = tr();
        for (int at = 0; at < columns.size(); at++) {
            boolean figures = columns.get(at).figures();
            cells.with(
                    td(row.get(at)).withCondClass(figures || row.get(at).length() > 40, figures ? "figure" : "prose"));
        }
        return cells;
    }

    /** Behind its heading until it is opened or printed; nothing if there is no content. */
    static List<DomContent> fold(String heading, boolean open, List<DomContent> content) {
        return content.isEmpty()
                ? List.of()
                : List.of(details(summary(heading)).withCondOpen(open).with(content));
    }

    /** Each variant's content under its name, folded if there are more than two. */
    static List<DomContent> perVariant(Page page, Function<VariantResult, List<DomContent>> content) {
        List<VariantResult> variants = page.variants();
        return variants.size() == 1
                ? content.apply(variants.get(0))
                : variants.stream()
                        .flatMap(variant -> fold(variant.name(), variants.size() == 2, content.apply(variant)).stream())
                        .toList();
    }

    /** The content after a note on how to read it; nothing if there is no content. */
    static List<DomContent> explained(String note, List<DomContent> content) {
        return content.isEmpty()
                ? content
                : Stream.concat(Stream.of(note(note)), content.stream()).toList();
    }

    /** The tone is a class of the style sheet: {@code good}, {@code bad}, {@code doubt} or {@code plain}. */
    static DomContent badge(String tone, String word) {
        return span(word).withClass("badge " + tone);
    }

    static String capitalised(String text) {
        return text.isEmpty() || text.matches("p\\d.*")
                ? text
                : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
