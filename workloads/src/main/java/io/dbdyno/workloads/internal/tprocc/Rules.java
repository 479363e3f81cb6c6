package io.dbdyno.workloads.internal.tprocc;

/** Whose rules the data follows. Whatever shapes either's data stays in this package, which the load cache hashes. */
public enum Rules {
    HAMMERDB("tprocc", "INT", 123),
    SPECIFICATION("tpcc", "DECIMAL(6,2)", 157);

    final String workload;
    /** The SQL type of ol_amount. */
    final String amountType;
    /** NURand's constant for the last names that are loaded. */
    final int nameConstant;

    Rules(String workload, String amountType, int nameConstant) {
        this.workload = workload;
        this.amountType = amountType;
        this.nameConstant = nameConstant;
    }
}
