package io.dbdyno.workloads.internal.tpcc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.workloads.internal.tprocc.Transaction;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The limits are those that the specification sets for observed inputs. */
class TpccUserTest {
    private final TpccUser terminal = new TpccUser(0, 5, new int[] {2}, new SplittableRandom(1));

    @Test
    void theMixMeetsItsMinimumsInEveryDeck() {
        for (int deck = 0; deck < 20; deck++) {
            List<Transaction> cards = Stream.generate(terminal::next).limit(23).toList();
            assertThat(Stream.of(Transaction.values()).map(type -> Collections.frequency(cards, type)))
                    .containsExactly(10, 10, 1, 1, 1);
        }
    }

    @Test
    void ordersHaveTheSpecifiedShares() {
        List<NewOrder.Input> orders = draw(Transaction.NEW_ORDER, NewOrder.Input.class);
        List<NewOrder.Line> lines =
                orders.stream().flatMap(order -> order.lines().stream()).toList();

        assertThat(lines.size()).isBetween(950_000, 1_050_000);
        assertThat(share(
                        orders,
                        order -> order.lines().get(order.lines().size() - 1).item() > 100_000))
                .isBetween(0.009, 0.011);
        assertThat(share(lines, line -> line.supplier() != 2)).isBetween(0.0095, 0.0105);
        assertThat(lines.stream().map(NewOrder.Line::supplier).distinct()).containsOnly(1, 2, 3, 4, 5);
        assertThat(lines.stream().map(NewOrder.Line::quantity).distinct())
                .hasSize(10)
                .contains(1, 10);
        // The OR sets all ten low bits with a chance of 0.75^10, so 1023 has 3^10 / (1024 x 3000) = 1.92%.
        assertThat(share(orders, order -> order.customer() == 1023 + 259 + 1)).isBetween(0.0175, 0.021);
        // Likewise 3^13 / (8192 x 100,000) = 0.195%.
        assertThat(share(lines, line -> line.item() == 8191 + 7911 + 1)).isBetween(0.0018, 0.0021);
    }

    @Test
    void paymentsHaveTheSpecifiedShares() {
        List<Payment.Input> payments = draw(Transaction.PAYMENT, Payment.Input.class);

        assertThat(share(payments, payment -> payment.customer().warehouse() != 2))
                .isBetween(0.14, 0.16);
        assertThat(share(payments, payment -> payment.customer().lastName() != null))
                .isBetween(0.57, 0.63);
        assertThat(share(payments, payment -> payment.amount().doubleValue() % 1 != 0))
                .isBetween(0.985, 0.995);
        assertThat(share(
                        payments,
                        payment -> payment.amount().doubleValue() >= 1
                                && payment.amount().doubleValue() <= 5000))
                .isOne();
        // 255 plus the constant 223, with 60% of 3^8 / 256,000 = 1.54%.
        assertThat(share(
                        payments,
                        payment -> "PRESCALLYATION".equals(payment.customer().lastName())))
                .isBetween(0.014, 0.017);
    }

    @Test
    void theTenUsersOfAWarehouseHaveAStockLevelDistrictEach() {
        assertThat(IntStream.range(0, 30).mapToObj(index -> {
                    TpccUser user = new TpccUser(index, 3, new int[] {index % 3 + 1}, new SplittableRandom(index));
                    user.next(Transaction.STOCK_LEVEL);
                    StockLevel.Input input = (StockLevel.Input) user.input();
                    return List.of(input.warehouse(), input.district());
                }))
                .doesNotHaveDuplicates();
    }

    @Test
    void thePausesAreTheSpecifications() {
        ConfiguredWorkload work = new TpccKind().configure(Settings.EMPTY);

        assertThat(work.transactions())
                .containsExactly("new-order", "payment", "delivery", "stock-level", "order-status");
        assertThat(work.standardPauses())
                .map(pauses -> pauses.keying().toSeconds() + "+"
                        + pauses.meanThinking().toSeconds())
                .containsExactly("18+12", "3+12", "2+5", "2+5", "2+10");
    }

    private <T> List<T> draw(Transaction type, Class<T> input) {
        return Stream.generate(() -> {
                    terminal.next(type);
                    return input.cast(terminal.input());
                })
                .limit(100_000)
                .toList();
    }

    private static <T> double share(List<T> values, Predicate<T> test) {
        return values.stream().filter(test).count() / (double) values.size();
    }
}
