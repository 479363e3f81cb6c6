package io.dbdyno.report.internal.html;

import io.dbdyno.report.internal.ResultTables;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.Stream;

/** Each variant's remaining figures: exact percentiles, work per transaction and errors. */
final class DetailsSection implements Section {
    @Override
    public String title() {
        return "Figures";
    }

    @Override
    public List<DomContent> content(Page page) {
        return Blocks.perVariant(
                page,
                variant -> Stream.of(
                                ResultTables.latency(variant),
                                ResultTables.otherMetrics(variant),
                                ResultTables.errors(variant))
                        .flatMap(table -> Blocks.tabulate(table).stream())
                        .toList());
    }
}
