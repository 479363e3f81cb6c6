package io.dbdyno.workloads.internal.tprocc;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One user's draws. It knows nothing of how they are sent. The fields hold the inputs of the current transaction, and
 * are overwritten by the next, so drawing allocates nothing; those that a transaction does not use keep old values.
 */
final class TproccUser {
    private static final int DISTRICTS = 10;
    private static final int CUSTOMERS = 3000;

    final int warehouses;

    Transaction type = Transaction.NEW_ORDER;
    int warehouse;
    int district;
    int customerWarehouse;
    int customerDistrict;
    /** Drawn and sent even when the customer is chosen by name. */
    int customer;

    boolean byName;
    /** Empty unless {@link #byName}. */
    String lastName = "";

    int lines;
    /** Whole units of money. */
    int amount;

    int carrier;
    int threshold;

    /** Null if the server draws them. */
    final @Nullable OrderLines orderLines;

    private final SplittableRandom random;
    private final int[] homes;
    private final int stockLevelDistrict;

    TproccUser(int warehouses, int[] homes, SplittableRandom random, @Nullable OrderLines orderLines) {
        this.orderLines = orderLines;
        this.warehouses = warehouses;
        this.homes = homes;
        this.random = random;
        this.stockLevelDistrict = uniform(1, DISTRICTS);
    }

    /** Draws the next transaction and its inputs. */
    Transaction next() {
        return next(Transaction.draw(random));
    }

    /** Draws inputs for the given transaction. */
    Transaction next(Transaction next) {
        type = next;
        warehouse = homes.length == 1 ? homes[0] : homes[random.nextInt(homes.length)];
        switch (next) {
            case NEW_ORDER -> {
                district = uniform(1, DISTRICTS);
                customer = uniform(1, CUSTOMERS);
                lines = uniform(5, OrderLines.MOST);
                if (orderLines != null) {
                    orderLines.draw(random, lines, warehouse, warehouses);
                }
            }
            case PAYMENT -> {
                district = uniform(1, DISTRICTS);
                boolean local = chance(85);
                customerWarehouse = local ? warehouse : otherWarehouse();
                customerDistrict = local ? district : uniform(1, DISTRICTS);
                chooseCustomer();
                amount = uniform(1, 5000);
            }
            case DELIVERY -> carrier = uniform(1, 10);
            case STOCK_LEVEL -> {
                district = stockLevelDistrict;
                threshold = uniform(10, 20);
            }
            case ORDER_STATUS -> {
                district = uniform(1, DISTRICTS);
                chooseCustomer();
            }
        }
        return next;
    }

    private void chooseCustomer() {
        customer = uniform(1, CUSTOMERS);
        byName = chance(60);
        lastName = byName ? LastNames.nurand(random) : "";
    }

    private int otherWarehouse() {
        return warehouses == 1 ? warehouse : (warehouse + random.nextInt(warehouses - 1)) % warehouses + 1;
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private int uniform(int lowest, int highest) {
        return lowest + random.nextInt(highest - lowest + 1);
    }
}
