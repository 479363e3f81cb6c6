package io.dbdyno.report.internal.html;

import io.dbdyno.internal.model.TimeShare;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.VariantResult;
import io.dbdyno.report.internal.Numbers;
import io.dbdyno.report.internal.Table;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Where the server spent its time, by the Performance Schema. */
final class TopsSection {
    private TopsSection() {}

    static List<DomContent> content(Page page) {
        return Blocks.perVariant(
                page, variant -> typical(variant).map(TopsSection::tables).orElse(List.of()));
    }

    /** Each trial keeps only its top entries, so a sum over trials would understate those that came and went. */
    private static Optional<Trial> typical(VariantResult variant) {
        double median = variant.median().getOrDefault(variant.metric(), 0.0);
        return variant.trials().stream()
                .filter(trial -> trial.valid()
                        && !(trial.topWaits().isEmpty() && trial.topStatements().isEmpty()))
                .min(Comparator.comparingDouble(
                        trial -> Math.abs(trial.metrics().getOrDefault(variant.metric(), 0.0) - median)));
    }

    private static List<DomContent> tables(Trial trial) {
        List<DomContent> tables = new ArrayList<>(tabulate("wait", trial.topWaits()));
        tables.addAll(tabulate("statement", trial.topStatements()));
        return Blocks.explained(
                "From trial " + trial.block()
                        + ", the one nearest the median. Seconds are summed over the server's threads.",
                tables);
    }

    private static List<DomContent> tabulate(String heading, List<TimeShare> tops) {
        Table table = Table.of(Table.left(heading), Table.right("count"), Table.right("seconds"));
        tops.forEach(top -> table.add(top.name(), Numbers.count(top.count()), Numbers.figure(top.seconds())));
        return Blocks.tabulate(table);
    }
}
