package io.dbdyno.workloads.internal.tprocc;

import java.util.SplittableRandom;

/** The lines of a user's current order, drawn as NEWORD draws them. They outlast an error, so a retry sends the same. */
final class OrderLines {
    static final int MOST = 15;
    private static final int ITEMS = 100_000;

    final int[] items = new int[MOST];
    final int[] suppliers = new int[MOST];
    final int[] quantities = new int[MOST];
    boolean allLocal;

    void draw(SplittableRandom random, int count, int home, int warehouses) {
        allLocal = true;
        for (int i = 0; i < count; i++) {
            items[i] = 1 + random.nextInt(ITEMS);
            quantities[i] = 1 + random.nextInt(10);
            boolean remote = random.nextInt(100) == 0;
            allLocal &= !remote;
            suppliers[i] = remote && warehouses > 1 ? (home + random.nextInt(warehouses - 1)) % warehouses + 1 : home;
        }
        // One in 99, not in 100: the ratio of TPM to NOPM depends on it.
        if (random.nextInt(99) == 0) {
            items[count - 1] = ITEMS + 1;
        }
    }
}
