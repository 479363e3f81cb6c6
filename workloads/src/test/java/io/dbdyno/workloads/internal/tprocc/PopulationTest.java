package io.dbdyno.workloads.internal.tprocc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.engine.RowSource;
import io.dbdyno.internal.engine.RowWriter;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.load.Chunk;
import io.dbdyno.internal.workload.load.ChunkQueue;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** The expected figures are those of HammerDB 6.0's loader. */
class PopulationTest {
    private static final String DATE = "2020-01-01T00:00";
    private final Population population = new Population(1, Rules.HAMMERDB);

    @Test
    void lastNamesAreTheSpecificationsExamples() {
        assertThat(LastNames.of(371)).isEqualTo("PRICALLYOUGHT");
        assertThat(LastNames.of(40)).isEqualTo("BARPRESBAR");
    }

    @Test
    void theCommonestLastNamesAreThoseWithEightLowBitsSetPlus123() {
        SplittableRandom random = new SplittableRandom(1);
        Map<String, Long> counts = Stream.generate(() -> LastNames.nurand(random))
                .limit(100_000)
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        // Each of 255, 511 and 767 has a chance of 3^8 / 256,000, or 2.56%.
        for (int number : new int[] {378, 634, 890}) {
            assertThat(counts.get(LastNames.of(number))).isBetween(2_300L, 2_820L);
        }
    }

    @Test
    void aboutNineAndAHalfPercentOfItemsAreMarkedInLowerCase() {
        Columns item = Columns.of(TproccTables.ITEM, population.item());
        assertThat(item.range("i_id")).isEqualTo("1..100000");
        assertThat(item.range("i_im_id")).isEqualTo("1..10000");
        assertThat(item.range("i_price")).isEqualTo("1.00..100.00");
        assertThat(item.lengths("i_name")).isEqualTo("14..24");
        assertThat(item.lengths("i_data")).isEqualTo("25..50");
        // 100,000 x (1 - e^-0.1) = 9,516, with a standard deviation of 21.
        assertThat(item.values("i_data").stream()
                        .filter(data -> data.contains("original"))
                        .count())
                .isBetween(9_410L, 9_620L);
    }

    @Test
    void customersFollowTheRuleOfEachColumn() {
        Columns customer = Columns.of(TproccTables.CUSTOMER, population.customer(7));
        assertThat(customer.values("c_id")).hasSize(30_000);
        assertThat(customer.lengths("c_first")).isEqualTo("8..16");
        assertThat(customer.lengths("c_street_1")).isEqualTo("10..20");
        assertThat(customer.lengths("c_state")).isEqualTo("2..2");
        assertThat(customer.lengths("c_data")).isEqualTo("300..500");
        assertThat(customer.range("c_discount")).isEqualTo("0.00..0.50");
        assertThat(customer.values("c_last").get(3_000 + 371)).isEqualTo("PRICALLYOUGHT");
        assertThat(Collections.frequency(customer.values("c_credit"), "BC")).isBetween(14_550, 15_450);
        Map.of(
                        "c_w_id",
                        "7",
                        "c_middle",
                        "OE",
                        "c_since",
                        DATE,
                        "c_credit_lim",
                        "50000",
                        "c_balance",
                        "-10",
                        "c_ytd_payment",
                        "10",
                        "c_payment_cnt",
                        "1",
                        "c_delivery_cnt",
                        "0")
                .forEach((column, value) ->
                        assertThat(Set.copyOf(customer.values(column))).containsExactly(value));
        assertThat(customer.values("c_zip"))
                .allMatch(Pattern.compile("(0000|[1-9]\\d{3})11111").asMatchPredicate());
        assertThat(customer.values("c_phone"))
                .allMatch(Pattern.compile("([1-9]\\d{7}){2}").asMatchPredicate());
    }

    @Test
    void aboutHalfOfTheCustomersStartWithNoOrder() {
        Columns orders = Columns.of(TproccTables.ORDERS, population.orders(1));
        assertThat(orders.range("o_ol_cnt")).isEqualTo("5..15");
        assertThat(new HashSet<>(orders.values("o_c_id").subList(0, 3_000)).size())
                .isBetween(1_420, 1_580);
        assertThat(orders.values("o_c_id").get(2_999)).isEqualTo("3000");
        assertThat(orders.values("o_carrier_id").indexOf("NULL")).isEqualTo(2_100);
        assertThat(Collections.frequency(orders.values("o_carrier_id"), "NULL")).isEqualTo(9_000);
    }

    @Test
    void taxesRunFromTenToTwentyPercent() {
        Columns warehouses = Columns.of(
                TproccTables.WAREHOUSE,
                IntStream.rangeClosed(1, 200).mapToObj(population::warehouse).toArray(RowSource[]::new));
        Columns districts = Columns.of(
                TproccTables.DISTRICT,
                IntStream.rangeClosed(1, 20).mapToObj(population::district).toArray(RowSource[]::new));
        assertThat(warehouses.range("w_tax")).isEqualTo("0.10..0.20");
        assertThat(districts.range("d_tax")).isEqualTo("0.10..0.20");
        assertThat(warehouses.lengths("w_name")).isEqualTo("6..10");
        assertThat(warehouses.range("w_ytd")).isEqualTo("300000..300000");
        assertThat(districts.range("d_ytd")).isEqualTo("30000..30000");
        assertThat(districts.range("d_next_o_id")).isEqualTo("3001..3001");
    }

    @Test
    void historyKeysOfAWarehouseFollowThoseOfTheOneBefore() {
        List<String> columns = new ArrayList<>(TproccTables.HISTORY.columns());
        columns.add("id");
        DataSet.Table keyed = new DataSet.Table("history", columns, List.of(), List.of());
        assertThat(Columns.of(keyed, population.history(3, true)).range("id")).isEqualTo("60001..90000");
    }

    @Test
    void theQueueWeighsWhatItsChunksWeigh() {
        ChunkQueue queue = new TproccData(TproccOptions.of(Settings.EMPTY.with(TproccOptions.WAREHOUSES, 3))).queue();
        List<Chunk> chunks = new ArrayList<>();
        queue.chunks().forEachRemaining(chunks::add);
        assertThat(chunks.stream().mapToLong(Chunk::weight).sum())
                .isEqualTo(queue.weight())
                .isEqualTo(100_000 + 3 * 499_011);
    }

    /** Stored results and loaded databases rest on what a seed means.  */
    @Test
    void aSeedKeepsItsRows() {
        CRC32 sum = new CRC32();
        for (RowSource source : List.of(
                population.item(),
                population.warehouse(2),
                population.district(2),
                population.stock(2),
                population.customer(2),
                population.history(2, false),
                population.orders(2),
                population.orderLine(2))) {
            Columns row = new Columns(List.of());
            while (source.next(row)) {
                sum.update(String.join(",", row.cells).getBytes(UTF_8));
                row.cells.clear();
            }
        }
        assertThat(sum.getValue()).isEqualTo(4149243499L);
    }

    /** Generated rows as text, column by column. */
    private static final class Columns implements RowWriter {
        private final List<String> names;
        private final List<String> cells = new ArrayList<>();

        private Columns(List<String> names) {
            this.names = names;
        }

        static Columns of(DataSet.Table table, RowSource... sources) {
            Columns columns = new Columns(table.columns());
            for (RowSource source : sources) {
                while (source.next(columns)) {
                    assertThat(columns.cells.size() % table.columns().size()).isZero();
                }
            }
            return columns;
        }

        List<String> values(String column) {
            return IntStream.iterate(names.indexOf(column), i -> i < cells.size(), i -> i + names.size())
                    .mapToObj(cells::get)
                    .toList();
        }

        String range(String column) {
            List<BigDecimal> numbers =
                    values(column).stream().map(BigDecimal::new).toList();
            return Collections.min(numbers) + ".." + Collections.max(numbers);
        }

        String lengths(String column) {
            List<Integer> lengths = values(column).stream().map(String::length).toList();
            return Collections.min(lengths) + ".." + Collections.max(lengths);
        }

        @Override
        public RowWriter integer(long value) {
            return add(value);
        }

        @Override
        public RowWriter decimal(long unscaled, int scale) {
            return add(BigDecimal.valueOf(unscaled, scale));
        }

        @Override
        public RowWriter text(byte[] utf8, int length) {
            return add(new String(utf8, 0, length, UTF_8));
        }

        @Override
        public RowWriter plain(byte[] ascii, int length) {
            return text(ascii, length);
        }

        @Override
        public RowWriter timestamp(LocalDateTime value) {
            return add(value);
        }

        @Override
        public RowWriter absent() {
            return add("NULL");
        }

        private RowWriter add(Object value) {
            cells.add(value.toString());
            return this;
        }
    }
}
