package io.dbdyno.workloads.internal.sql;

import io.dbdyno.internal.key.yaml.YamlNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A workload file that has been read and found sound.
 *
 * @param rows by table
 * @param checks queries that must find no row, by name
 */
record Spec(
        SqlDialect dialect,
        Schema schema,
        List<Sql> setup,
        Map<String, List<Sql>> optionalSetups,
        Map<String, Rows> rows,
        List<Transaction> transactions,
        Map<String, Sql> checks) {

    /** One table's generated rows. */
    record Rows(YamlNode at, long count, Map<String, Generator> columns) {}

    /**
     * Its values lie in one array: first the generated ones, then those that its steps fetch.
     *
     * @param slots the length of that array
     */
    record Transaction(String name, double weight, List<Generator> params, List<Step> steps, int slots) {}

    /**
     * One statement of a transaction.
     *
     * @param inputs the slot of each {@code ?}
     * @param outputs the slots that the first row's columns go to
     * @param key whether that row is the generated key, and not the result's
     * @param stops whether the transaction ends well if there is no such row
     */
    record Step(Sql sql, List<Integer> inputs, List<Integer> outputs, boolean key, boolean stops) {}

    /** Those of all the transactions. */
    Stream<Sql> statements() {
        return transactions.stream()
                .flatMap(transaction -> transaction.steps().stream())
                .map(Step::sql);
    }
}
