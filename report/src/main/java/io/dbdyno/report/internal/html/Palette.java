package io.dbdyno.report.internal.html;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.model.VariantResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives each variant its colour and dashes, and splits many variants into groups in which no two look alike. */
final class Palette {
    /** The style sheet has the classes {@code c0} to {@code c5}. */
    static final int SIZE = 6;

    private final List<VariantResult> variants;
    private final List<String> names;
    private final List<String> series;
    private final boolean bySeries;

    Palette(List<VariantResult> variants) {
        this.variants = variants;
        names = variants.stream().map(VariantResult::name).toList();
        series = variants.stream().map(VariantResult::series).distinct().toList();
        bySeries = variants.size() > SIZE && series.size() > 1 && series.size() <= SIZE;
    }

    static String colour(int index) {
        return "c" + index % SIZE;
    }

    static <T> List<List<T>> split(List<T> items) {
        return IntStream.iterate(0, from -> from < items.size(), from -> from + SIZE)
                .mapToObj(from -> items.subList(from, Math.min(from + SIZE, items.size())))
                .toList();
    }

    String colour(VariantResult variant) {
        return colour(bySeries ? series.indexOf(variant.series()) : names.indexOf(variant.name()));
    }

    /** The variants that share a chart, under a heading. In a matrix they are those that are compared. */
    Map<String, List<VariantResult>> groups() {
        if (bySeries) {
            return variants.stream()
                    .collect(Collectors.groupingBy(
                            variant -> Units.count(variant.users(), "user"), LinkedHashMap::new, Collectors.toList()));
        }
        Map<String, List<VariantResult>> groups = new LinkedHashMap<>();
        for (List<VariantResult> group : split(variants)) {
            groups.put(
                    group.get(0).name()
                            + (group.size() == 1
                                    ? ""
                                    : " to " + group.get(group.size() - 1).name()),
                    group);
        }
        return groups;
    }
}
