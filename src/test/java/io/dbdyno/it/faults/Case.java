package io.dbdyno.it.faults;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A workload under a load shape on an engine.
 *
 * @param data cases with the same word share a load
 * @param locked a table whose rows every user soon updates
 * @param inserted a table that only the transactions of one {@code type} insert into
 */
record Case(String engine, String data, String locked, String inserted, String type, Map<String, String> keys) {
    private static final List<Map<String, String>> SHAPES = List.of(
            Map.of("users", "2"),
            Map.of("users", "2", "rate", "60"),
            Map.of("users", "6", "think-time", "20ms", "connections", "2"));

    static Case yaml(String engine) {
        String file = Path.of(System.getProperty("project.root"), "src/test/resources/io/dbdyno/it/faults/tally.yaml")
                .toString();
        return new Case(
                engine,
                "yaml",
                "account",
                "entry",
                "book",
                Map.of("workload.name", "sql", "workload.file", file, "users", "2"));
    }

    static Case tprocc(String engine, String calls) {
        return new Case(
                engine,
                "tprocc",
                "warehouse",
                "history",
                "payment",
                Map.of("workload.name", "tprocc", "workload.warehouses", "1", "workload.calls", calls, "users", "2"));
    }

    static Case pointSelects(String engine) {
        return new Case(
                engine,
                "points",
                "sbtest1",
                "sbtest1",
                "oltp_point_select",
                Map.of("workload.name", "oltp_point_select", "workload.table-size", "1000", "users", "2"));
    }

    private static List<Case> workloads(String engine) {
        return List.of(
                yaml(engine),
                new Case(
                        engine,
                        "oltp",
                        "sbtest1",
                        "sbtest1",
                        "oltp_read_write",
                        Map.of("workload.name", "oltp_read_write", "workload.rand-type", "uniform")),
                new Case(
                        engine,
                        "tpcc",
                        "warehouse",
                        "history",
                        "payment",
                        Map.of("workload.name", "tpcc", "workload.warehouses", "1")),
                tprocc(engine, "binary"),
                tprocc(engine, "text"),
                tprocc(engine, "sql"));
    }

    /** The cheapest workload on MariaDB. In the full matrix every workload on every engine, and each of them under every shape. */
    static List<Case> matrix() {
        if (!Dbms.FULL) {
            return List.of(yaml("mariadb").with(SHAPES.get(2)));
        }
        List<Case> cases = new ArrayList<>();
        for (int engine = 0; engine < Dbms.engines().size(); engine++) {
            List<Case> workloads = workloads(Dbms.engines().get(engine));
            for (int at = 0; at < workloads.size(); at++) {
                cases.add(workloads.get(at).with(SHAPES.get((at + engine + 2) % SHAPES.size())));
            }
        }
        return cases;
    }

    Case with(Map<String, String> more) {
        Map<String, String> all = new TreeMap<>(keys);
        all.putAll(more);
        return new Case(engine, data, locked, inserted, type, all);
    }

    @Override
    public String toString() {
        Map<String, String> shown = new TreeMap<>(keys);
        shown.remove("workload.file");
        return engine + " " + shown.values();
    }
}
