package io.dbdyno.workloads.internal.tpcc;

import io.dbdyno.workloads.internal.tprocc.LastNames;
import io.dbdyno.workloads.internal.tprocc.NuRand;
import io.dbdyno.workloads.internal.tprocc.Transaction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One user's draws. An input is immutable, so a retry has the same one. */
final class TpccUser {
    static final int DISTRICTS = 10;
    static final int UNUSED_ITEM = 100_001;

    // The constants are fixed, so that all trials have the same hot rows.
    private static final NuRand CUSTOMERS = new NuRand(1023, 1, 3000, 259);
    private static final NuRand ITEMS = new NuRand(8191, 1, 100_000, 7911);
    /** 66 from the load's constant: the distance must be 65 to 119, and neither 96 nor 112. */
    private static final NuRand NAMES = new NuRand(255, 0, 999, 223);

    Transaction type = Transaction.NEW_ORDER;
    /** The last transaction's outputs, kept so that the compiler cannot drop the making of them. */
    @Nullable
    Object screen;

    private final int warehouses;
    private final int[] homes;
    private final SplittableRandom random;
    private final int stockLevelDistrict;
    private final Transaction[] deck = Transaction.deck();
    private int dealt;
    private @Nullable Object input;

    TpccUser(int index, int warehouses, int[] homes, SplittableRandom random) {
        this.warehouses = warehouses;
        this.homes = homes;
        this.random = random;
        this.stockLevelDistrict = index / warehouses % DISTRICTS + 1;
    }

    /** Deals from a shuffled deck, which keeps the mix above its minimums where independent draws may not. */
    Transaction next() {
        int pick = uniform(dealt, deck.length - 1);
        Transaction card = deck[pick];
        deck[pick] = deck[dealt];
        deck[dealt] = card;
        dealt = (dealt + 1) % deck.length;
        next(card);
        return card;
    }

    /** Draws inputs for the given transaction. */
    void next(Transaction next) {
        int home = homes[random.nextInt(homes.length)];
        type = next;
        input = switch (next) {
            case NEW_ORDER -> newOrder(home);
            case PAYMENT -> payment(home);
            case DELIVERY -> new Delivery.Input(home, uniform(1, 10));
            case STOCK_LEVEL -> new StockLevel.Input(home, stockLevelDistrict, uniform(10, 20));
            case ORDER_STATUS -> customer(home, uniform(1, DISTRICTS));
        };
    }

    Object input() {
        return Objects.requireNonNull(input);
    }

    private NewOrder.Input newOrder(int home) {
        int count = uniform(5, NewOrder.MOST_LINES);
        boolean mistyped = chance(1);
        List<NewOrder.Line> lines = new ArrayList<>(count);
        for (int number = 1; number <= count; number++) {
            int item = mistyped && number == count ? UNUSED_ITEM : ITEMS.draw(random);
            lines.add(new NewOrder.Line(item, chance(1) ? other(home) : home, uniform(1, 10)));
        }
        return new NewOrder.Input(home, uniform(1, DISTRICTS), CUSTOMERS.draw(random), lines);
    }

    private Payment.Input payment(int home) {
        int district = uniform(1, DISTRICTS);
        CustomerChoice customer = chance(85) ? customer(home, district) : customer(other(home), uniform(1, DISTRICTS));
        return new Payment.Input(home, district, customer, BigDecimal.valueOf(uniform(100, 500_000), 2));
    }

    private CustomerChoice customer(int warehouse, int district) {
        return chance(60)
                ? new CustomerChoice(warehouse, district, 0, LastNames.of(NAMES.draw(random)))
                : new CustomerChoice(warehouse, district, CUSTOMERS.draw(random), null);
    }

    private int other(int home) {
        return warehouses == 1 ? home : (home + random.nextInt(warehouses - 1)) % warehouses + 1;
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private int uniform(int lowest, int highest) {
        return random.nextInt(lowest, highest + 1);
    }
}
