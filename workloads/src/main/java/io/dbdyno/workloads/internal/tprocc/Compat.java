package io.dbdyno.workloads.internal.tprocc;

/** The version of HammerDB whose transactions are run. */
public enum Compat {
    /** Every transaction ends once. So it is from 4.5 on. */
    V6_0("6.0"),
    /**
     * Delivery commits each district, Order-Status and Stock-Level neither begin nor commit, and New-Order inserts its
     * order before the lines, never as all-local. So it is up to 4.4.
     */
    V4_2("4.2");

    private final String version;

    Compat(String version) {
        this.version = version;
    }

    static Compat parse(String text) {
        return switch (text.strip()) {
            case "6.0", "6" -> V6_0;
            case "4.2" -> V4_2;
            default -> throw new IllegalArgumentException("6.0 or 4.2");
        };
    }

    String version() {
        return version;
    }

    /** What the transaction adds to the server's commits and rollbacks. */
    int commits(Transaction type) {
        return this == V6_0
                ? 1
                : switch (type) {
                    case NEW_ORDER, PAYMENT -> 1;
                    case DELIVERY -> 10;
                    case STOCK_LEVEL, ORDER_STATUS -> 0;
                };
    }
}
