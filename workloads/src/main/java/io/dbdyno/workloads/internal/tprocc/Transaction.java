package io.dbdyno.workloads.internal.tprocc;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The five transactions, each with its share of a draw from 23. */
enum Transaction {
    NEW_ORDER("new-order", 10),
    PAYMENT("payment", 10),
    DELIVERY("delivery", 1),
    STOCK_LEVEL("stock-level", 1),
    ORDER_STATUS("order-status", 1);

    /** In the order of {@link #ordinal()}. */
    static final List<String> NAMES =
            Stream.of(values()).map(type -> type.label).toList();

    private static final Transaction[] DRAWS = Stream.of(values())
            .flatMap(type -> Collections.nCopies(type.share, type).stream())
            .toArray(Transaction[]::new);

    private final String label;
    private final int share;

    Transaction(String label, int share) {
        this.label = label;
        this.share = share;
    }

    /** Each draw is independent: there is no deck. */
    static Transaction draw(SplittableRandom random) {
        return DRAWS[random.nextInt(DRAWS.length)];
    }
}
