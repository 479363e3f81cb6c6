package io.dbdyno.workloads.internal.tprocc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class TproccUserTest {
    private static final int DRAWS = 230_000;

    private final TproccUser user = new TproccUser(5, new int[] {3}, new SplittableRandom(1), null);

    @Test
    void theMixIsTenTenOneOneOne() {
        Map<String, Integer> counts = new HashMap<>();
        for (int i = 0; i < DRAWS; i++) {
            counts.merge(user.next().name(), 1, Integer::sum);
        }
        Map.of("NEW_ORDER", 10, "PAYMENT", 10, "DELIVERY", 1, "STOCK_LEVEL", 1, "ORDER_STATUS", 1)
                .forEach((type, share) -> assertShare(counts.getOrDefault(type, 0), share / 23.0));
    }

    @Test
    void inputsAreUniformOverTheirRanges() {
        assertUniform(Transaction.NEW_ORDER, drawn -> drawn.district, 1, 10);
        assertUniform(Transaction.NEW_ORDER, drawn -> drawn.customer, 1, 3000);
        assertUniform(Transaction.NEW_ORDER, drawn -> drawn.lines, 5, 15);
        assertUniform(Transaction.PAYMENT, drawn -> drawn.district, 1, 10);
        assertUniform(Transaction.PAYMENT, drawn -> drawn.customerDistrict, 1, 10);
        assertUniform(Transaction.PAYMENT, drawn -> drawn.customer, 1, 3000);
        assertUniform(Transaction.PAYMENT, drawn -> drawn.amount, 1, 5000);
        assertUniform(Transaction.DELIVERY, drawn -> drawn.carrier, 1, 10);
        assertUniform(Transaction.STOCK_LEVEL, drawn -> drawn.threshold, 10, 20);
        assertUniform(Transaction.ORDER_STATUS, drawn -> drawn.district, 1, 10);
        assertUniform(Transaction.ORDER_STATUS, drawn -> drawn.customer, 1, 3000);
    }

    @Test
    void fifteenPercentOfPaymentsAreSpreadOverTheOtherWarehouses() {
        Map<Integer, Integer> counts = count(user, Transaction.PAYMENT, drawn -> drawn.customerWarehouse);
        assertThat(counts).containsOnlyKeys(1, 2, 3, 4, 5);
        counts.forEach((warehouse, count) -> assertShare(count, warehouse == 3 ? 0.85 : 0.15 / 4));
    }

    @Test
    void withOneWarehouseARemotePaymentOnlyChangesTheDistrict() {
        TproccUser alone = new TproccUser(1, new int[] {1}, new SplittableRandom(2), null);
        assertThat(count(alone, Transaction.PAYMENT, drawn -> drawn.customerWarehouse))
                .containsOnlyKeys(1);
        Map<Integer, Integer> moved =
                count(alone, Transaction.PAYMENT, drawn -> drawn.customerDistrict == drawn.district ? 0 : 1);
        assertShare(moved.getOrDefault(1, 0), 0.15 * 0.9);
    }

    @Test
    void sixtyPercentOfCustomersAreChosenByNameAndTheRestSendNone() {
        for (Transaction type : List.of(Transaction.PAYMENT, Transaction.ORDER_STATUS)) {
            assertShare(count(user, type, drawn -> drawn.byName ? 1 : 0).getOrDefault(1, 0), 0.6);
            assertThat(count(user, type, drawn -> drawn.byName == drawn.lastName.isEmpty() ? 1 : 0))
                    .containsOnlyKeys(0);
        }
    }

    @Test
    void theStockLevelDistrictStaysFixedWhileTheWarehouseRoams() {
        TproccUser roaming = new TproccUser(9, new int[] {2, 5, 8}, new SplittableRandom(3), null);
        assertThat(count(roaming, Transaction.STOCK_LEVEL, drawn -> drawn.district))
                .hasSize(1);
        Map<Integer, Integer> visits = count(roaming, Transaction.STOCK_LEVEL, drawn -> drawn.warehouse);
        assertThat(visits).containsOnlyKeys(2, 5, 8);
        visits.values().forEach(count -> assertShare(count, 1 / 3.0));
    }

    private void assertUniform(
            Transaction type, java.util.function.ToIntFunction<TproccUser> input, int lowest, int highest) {
        NavigableMap<Integer, Integer> counts = count(user, type, input);
        int values = highest - lowest + 1;
        assertThat(List.of(counts.firstKey(), counts.lastKey(), counts.size()))
                .containsExactly(lowest, highest, values);
        double expected = (double) DRAWS / values;
        double chiSquare = counts.values().stream()
                .mapToDouble(count -> Math.pow(count - expected, 2) / expected)
                .sum();
        assertThat(chiSquare).isLessThan(values + 5 * Math.sqrt(2.0 * values));
    }

    /** Within four standard deviations of the binomial distribution. */
    private static void assertShare(int count, double share) {
        assertThat((double) count).isCloseTo(DRAWS * share, within(4 * Math.sqrt(DRAWS * share * (1 - share))));
    }

    private static NavigableMap<Integer, Integer> count(
            TproccUser user, Transaction type, java.util.function.ToIntFunction<TproccUser> input) {
        NavigableMap<Integer, Integer> counts = new TreeMap<>();
        for (int i = 0; i < DRAWS; i++) {
            user.next(type);
            counts.merge(input.applyAsInt(user), 1, Integer::sum);
        }
        return counts;
    }
}
