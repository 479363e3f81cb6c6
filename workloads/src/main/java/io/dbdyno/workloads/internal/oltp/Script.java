package io.dbdyno.workloads.internal.oltp;

import java.util.Locale;

/** sysbench's OLTP scripts on the {@code sbtest} tables. */
enum Script {
    OLTP_READ_ONLY("point and range selects in a transaction"),
    OLTP_READ_WRITE("selects, updates, a delete and an insert in a transaction"),
    OLTP_WRITE_ONLY("updates, a delete and an insert in a transaction"),
    OLTP_POINT_SELECT("one select by primary key"),
    OLTP_UPDATE_INDEX("an update of an indexed column"),
    OLTP_UPDATE_NON_INDEX("an update of a column without an index"),
    OLTP_INSERT("an insert of one row"),
    OLTP_DELETE("a delete of one row"),
    SELECT_RANDOM_POINTS("a select of a list of values through the secondary index"),
    SELECT_RANDOM_RANGES("a count over several ranges of the secondary index");

    final String summary;

    Script(String summary) {
        this.summary = summary;
    }

    String workload() {
        return name().toLowerCase(Locale.ROOT);
    }
}
