package io.dbdyno.internal.model;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What rented machines cost, from list prices and the time that they existed.
 *
 * @param dollars absent if a price is not known
 * @param prices where the prices are from, with their date
 * @param items a line for each set of machines
 */
public record Cost(@Nullable Double dollars, String prices, List<String> items) {
    public Cost plus(Cost more) {
        return new Cost(
                dollars == null || more.dollars == null ? null : dollars + more.dollars,
                more.prices,
                Stream.concat(items.stream(), more.items.stream()).toList());
    }
}
