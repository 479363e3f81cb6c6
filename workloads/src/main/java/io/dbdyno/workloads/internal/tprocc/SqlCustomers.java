package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;

/** Finds the user's customer as the procedures do. The first column of its row is the id. */
record SqlCustomers(Query count, Query namesakes, Query byId) {
    SqlCustomers(Iterator<Query> steps) {
        this(steps.next(), steps.next(), steps.next());
    }

    Query.Row find(TproccUser user, int warehouse, int district) throws SQLException {
        if (!user.byName) {
            return byId.row(warehouse, district, user.customer);
        }
        int counted = count.row(warehouse, district, user.lastName).integer(0);
        List<Query.Row> rows = namesakes.rows(warehouse, district, user.lastName);
        if (rows.isEmpty()) {
            throw Query.missing(
                    "the customer " + user.lastName + " in district " + district + " of warehouse " + warehouse);
        }
        // One past the middle, where TPC-C takes the middle.
        return rows.get(Math.min(rows.size() - 1, (counted + 1) / 2));
    }
}
