package io.dbdyno.workloads.internal.tprocc;

import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;

/** Finds the user's customer as the procedures do. The first column of its row is the id. */
final class SqlCustomers {
    private final SqlStep count;
    private final SqlStep namesakes;
    private final SqlStep byId;

    SqlCustomers(Iterator<SqlStep> steps) {
        count = steps.next();
        namesakes = steps.next();
        byId = steps.next();
    }

    SqlStep.Row find(TproccUser user, int warehouse, int district) throws SQLException {
        if (!user.byName) {
            return byId.row(warehouse, district, user.customer);
        }
        int counted = count.row(warehouse, district, user.lastName).integer(0);
        List<SqlStep.Row> rows = namesakes.rows(warehouse, district, user.lastName);
        if (rows.isEmpty()) {
            throw SqlStep.missing(warehouse, district, user.lastName);
        }
        // One past the middle, where TPC-C takes the middle.
        return rows.get(Math.min(rows.size() - 1, (counted + 1) / 2));
    }
}
