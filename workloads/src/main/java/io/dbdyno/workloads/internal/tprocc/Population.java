package io.dbdyno.workloads.internal.tprocc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.internal.engine.RowSource;
import io.dbdyno.internal.engine.RowWriter;
import io.dbdyno.internal.workload.load.RandomValues;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/**
 * The rows that a load stores, in primary-key order, by HammerDB's rules or the specification's.
 * Each table of each warehouse has its own random stream.
 */
final class Population {
    static final int ITEMS = 100_000;
    static final int DISTRICTS = 10;

    /** In each district. It starts with as many orders. */
    static final int CUSTOMERS = 3_000;

    /** A district's orders up to this one start as delivered. */
    static final int DELIVERED = 2_100;

    /** Every loaded date. The clock's would make two loads differ. */
    static final LocalDateTime LOADED = LocalDateTime.of(2020, 1, 1, 0, 0);

    private static final byte[] MIDDLE_NAME = "OE".getBytes(UTF_8);
    private static final byte[] GOOD_CREDIT = "GC".getBytes(UTF_8);
    private static final byte[] BAD_CREDIT = "BC".getBytes(UTF_8);

    /** The numbers are part of what a seed means. */
    private enum Draws {
        ITEM(1),
        WAREHOUSE(2),
        DISTRICT(3),
        STOCK(4),
        CUSTOMER(5),
        HISTORY(6),
        ORDERS(7),
        LINE_COUNT(8),
        ORDER_LINE(9);

        private final int stream;

        Draws(int stream) {
            this.stream = stream;
        }
    }

    private final long seed;

    private final Rules rules;

    Population(long seed, Rules rules) {
        this.rules = rules;
        this.seed = seed;
    }

    RowSource item() {
        RandomFields fields = fields(Draws.ITEM, 0);
        BitSet marked = fields.markedItems();
        return numbered(1, 1, ITEMS, (row, unused, item) -> {
            row.integer(item).integer(fields.between(1, 10_000));
            fields.text(row, 14, 24);
            row.decimal(fields.between(100, 10_000), 2);
            fields.itemData(row, marked.get(item));
        });
    }

    RowSource warehouse(int warehouse) {
        RandomFields fields = fields(Draws.WAREHOUSE, warehouse);
        return numbered(1, warehouse, warehouse, (row, unused, id) -> {
            row.integer(id).integer(300_000);
            fields.tax(row);
            fields.text(row, 6, 10);
            fields.address(row);
        });
    }

    RowSource district(int warehouse) {
        RandomFields fields = fields(Draws.DISTRICT, warehouse);
        return numbered(1, 1, DISTRICTS, (row, unused, district) -> {
            row.integer(district).integer(warehouse).integer(30_000);
            fields.tax(row);
            row.integer(CUSTOMERS + 1);
            fields.text(row, 6, 10);
            fields.address(row);
        });
    }

    RowSource stock(int warehouse) {
        RandomFields fields = fields(Draws.STOCK, warehouse);
        BitSet marked = fields.markedItems();
        return numbered(1, 1, ITEMS, (row, unused, item) -> {
            row.integer(item).integer(warehouse).integer(fields.between(10, 100));
            for (int district = 1; district <= DISTRICTS; district++) {
                fields.code(row, 24);
            }
            row.integer(0).integer(0).integer(0);
            fields.itemData(row, marked.get(item));
        });
    }

    RowSource customer(int warehouse) {
        RandomFields fields = fields(Draws.CUSTOMER, warehouse);
        IntPredicate badCredit = rules == Rules.SPECIFICATION
                ? fields.tenthOf(DISTRICTS * CUSTOMERS)::get
                : number -> fields.between(0, 1) == 1;
        return numbered(DISTRICTS, 1, CUSTOMERS, (row, district, customer) -> {
            row.integer(customer).integer(district).integer(warehouse);
            fields.text(row, 8, 16);
            row.plain(MIDDLE_NAME).text(customer <= 1_000 ? LastNames.of(customer - 1) : fields.lastName());
            fields.address(row);
            fields.phone(row);
            row.timestamp(LOADED)
                    .plain(badCredit.test((district - 1) * CUSTOMERS + customer) ? BAD_CREDIT : GOOD_CREDIT);
            row.integer(50_000);
            fields.discount(row);
            row.integer(-10).integer(10).integer(1).integer(0);
            fields.text(row, 300, 500);
        });
    }

    /** With a key, its value comes last. Left to the server, it would depend on which loader came first. */
    RowSource history(int warehouse, boolean keyed) {
        RandomFields fields = fields(Draws.HISTORY, warehouse);
        return numbered(DISTRICTS, 1, CUSTOMERS, (row, district, customer) -> {
            row.integer(customer).integer(district).integer(warehouse);
            row.integer(district).integer(warehouse).timestamp(LOADED).integer(10);
            fields.text(row, 12, 24);
            if (keyed) {
                row.integer(((warehouse - 1L) * DISTRICTS + district - 1) * CUSTOMERS + customer);
            }
        });
    }

    RowSource orders(int warehouse) {
        RandomFields fields = fields(Draws.ORDERS, warehouse);
        int[] customers = IntStream.rangeClosed(0, CUSTOMERS).toArray();
        IntSupplier lineCounts = lineCounts(warehouse);
        return numbered(DISTRICTS, 1, CUSTOMERS, (row, district, order) -> {
            // A step of a shuffle. HammerDB leaves out the swap, so its customers repeat.
            int pick = fields.between(order, CUSTOMERS);
            int customer = customers[pick];
            if (rules == Rules.SPECIFICATION) {
                customers[pick] = customers[order];
                customers[order] = customer;
            }
            row.integer(order).integer(warehouse).integer(district).integer(customer);
            if (order <= DELIVERED) {
                row.integer(fields.between(1, 10));
            } else {
                row.absent();
            }
            row.integer(lineCounts.getAsInt()).integer(1).timestamp(LOADED);
        });
    }

    RowSource newOrder(int warehouse) {
        return numbered(
                DISTRICTS,
                DELIVERED + 1,
                CUSTOMERS,
                (row, district, order) ->
                        row.integer(warehouse).integer(district).integer(order));
    }

    RowSource orderLine(int warehouse) {
        RandomFields fields = fields(Draws.ORDER_LINE, warehouse);
        IntSupplier lineCounts = lineCounts(warehouse);
        return new RowSource() {
            private int ordersBefore = -1;
            private int line;
            private int lines;

            @Override
            public boolean next(RowWriter row) {
                if (line == lines) {
                    if (ordersBefore + 1 == DISTRICTS * CUSTOMERS) {
                        return false;
                    }
                    ordersBefore++;
                    line = 0;
                    lines = lineCounts.getAsInt();
                }
                int order = ordersBefore % CUSTOMERS + 1;
                row.integer(warehouse).integer(ordersBefore / CUSTOMERS + 1).integer(order);
                row.integer(++line).integer(fields.between(1, ITEMS));
                if (order <= DELIVERED) {
                    row.timestamp(LOADED);
                } else {
                    row.absent();
                }
                fields.lineAmount(row, order <= DELIVERED);
                row.integer(warehouse).integer(5);
                fields.code(row, 24);
                return true;
            }
        };
    }

    /** Orders and their lines load apart, and each draws the same counts. */
    private IntSupplier lineCounts(int warehouse) {
        RandomFields fields = fields(Draws.LINE_COUNT, warehouse);
        return () -> fields.between(5, 15);
    }

    private RandomFields fields(Draws draws, int warehouse) {
        return new RandomFields(new RandomValues(seed, draws.stream, warehouse), rules);
    }

    private interface Rule {
        void write(RowWriter row, int district, int id);
    }

    /** One row for each id from {@code first} to {@code last}, in each district in turn. */
    private static RowSource numbered(int districts, int first, int last, Rule rule) {
        return new RowSource() {
            private int district = 1;
            private int id = first;

            @Override
            public boolean next(RowWriter row) {
                if (district > districts) {
                    return false;
                }
                rule.write(row, district, id);
                if (id++ == last) {
                    id = first;
                    district++;
                }
                return true;
            }
        };
    }
}
