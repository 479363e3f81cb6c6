package io.dbdyno.it.library;

import static java.util.Objects.requireNonNull;

import io.dbdyno.Experiment;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import io.dbdyno.WorkloadProvider;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A user's own code, which tests put in a jar of its own: a workload provider, and a program that runs it. */
public final class Guest implements WorkloadProvider {
    @Override
    public String name() {
        return "guest";
    }

    @Override
    public Map<String, String> options() {
        return Map.of("table", "dual");
    }

    @Override
    public void define(Workload.Builder workload, Map<String, String> options) {
        workload.transaction("look", 1, (connection, random) -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SELECT 1 FROM " + options.get("table"));
            }
        });
    }

    /** Takes a URL and an account, and prints one line. It never calls exit, so a thread left behind would hold it up. */
    public static void main(String[] arguments) {
        Set<String> properties = System.getProperties().stringPropertyNames();
        Result result = Experiment.of(Workload.of("guest").set("table", "missing"))
                .on(Target.jdbc(arguments[0], arguments[1], requireNonNull(System.getenv("BENCH_DB_PASSWORD"))))
                .users(1)
                .rampup(Duration.ZERO)
                .duration(Duration.ofSeconds(30))
                .trials(1)
                .run();
        Set<String> added = new TreeSet<>(System.getProperties().stringPropertyNames());
        added.removeAll(properties);
        // The JDK sets these itself.
        added.removeIf(name -> name.matches("(user|sun|jdk|java)\\..*"));
        System.out.println(result.variant().errors().keySet() + " " + added + " "
                + result.json().contains("\"300ms\""));
    }
}
