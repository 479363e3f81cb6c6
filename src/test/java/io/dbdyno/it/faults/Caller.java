package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.cli.internal.command.Commands;
import io.dbdyno.cli.internal.command.Invocation;
import io.dbdyno.cli.internal.terminal.Terminal;
import io.dbdyno.internal.Resources;
import io.dbdyno.it.support.BenchJar;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The command line, run in this process with an environment and a clock of the test's choosing. */
record Caller(Path folder, String url, String user, Map<String, String> environment, Clock clock) {
    private static final Map<String, String> BRIEFLY =
            Map.of("--users", "2", "--rampup", "0", "--duration", "300ms", "--trials", "1");
    private static final AtomicInteger RESULTS = new AtomicInteger();

    Caller(Path folder, Tenant tenant) {
        this(folder, tenant.url(), tenant.user, Map.of("BENCH_DB_PASSWORD", Tenant.PASSWORD), Clock.systemUTC());
    }

    Caller at(String other) {
        return new Caller(folder, other, user, environment, clock);
    }

    Caller withoutVariables() {
        return new Caller(folder, url, user, Map.of(), clock);
    }

    /** The workload is written {@code NAME option=value --flag=value}. The name {@code shop} is a workload file. */
    BenchJar.Outcome call(String command, String workload) {
        return execute(arguments(command, workload));
    }

    BenchJar.Outcome execute(List<String> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Commands.execute(
                new Invocation(new Terminal(out, err, false), environment, clock, () -> false),
                arguments.toArray(String[]::new));
        return new BenchJar.Outcome(exit, out.toString(), err.toString());
    }

    List<String> arguments(String command, String workload) {
        List<String> words = List.of(workload.split(" ", -1));
        List<String> all = new ArrayList<>(List.of(
                command,
                "--json",
                "--debug",
                "--url",
                url,
                "--db-user",
                user,
                "--workload",
                words.get(0).equals("shop") ? shop() : words.get(0)));
        words.stream()
                .skip(1)
                .map(word -> word.startsWith("--") ? word : "--set=workload." + word)
                .forEach(all::add);
        if (command.equals("run")) {
            all.add("--out=" + folder.resolve("result-" + RESULTS.incrementAndGet()));
            BRIEFLY.forEach((flag, value) -> {
                if (!workload.contains(flag + "=")) {
                    all.add(flag + "=" + value);
                }
            });
        }
        return all;
    }

    /** The first trial of a run in which every trial is valid. */
    JsonNode trial(String workload) {
        JsonNode trial = call("run", workload).expect(0).json().at("/variants/0/trials/0");
        assertThat(trial.at("/metrics/tps").asDouble()).as(workload).isPositive();
        return trial;
    }

    /** The error of a run that stopped before any clock started, without its stack trace. */
    String refusal(String workload) {
        BenchJar.Outcome outcome = call("run", workload).expect(1);
        assertThat(outcome.out()).isEmpty();
        return outcome.err().replaceFirst("(?s)\nio\\.dbdyno\\..*", "").replaceAll("\\s+", " ");
    }

    private String shop() {
        try {
            return Files.writeString(folder.resolve("shop.yaml"), Resources.text(Caller.class, "shop.yaml"))
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Workloads that share one load, in an order in which each leaves the data fit for the next. */
    static Stream<List<String>> families() {
        return Stream.of(
                Stream.of(
                                "oltp_read_write",
                                "oltp_read_write db-ps-mode=disable",
                                "oltp_read_only",
                                "oltp_write_only",
                                "oltp_point_select",
                                "oltp_update_index",
                                "oltp_update_non_index",
                                "select_random_points",
                                "select_random_ranges",
                                "oltp_insert",
                                "oltp_insert")
                        .map(name -> name + " table-size=1000")
                        .toList(),
                List.of("oltp_delete table-size=120000"),
                List.of("bulk_insert --duration=1s"),
                List.of("shop"),
                Stream.of("binary", "text", "sql")
                        .map(calls -> "tprocc warehouses=1 calls=" + calls)
                        .toList(),
                List.of("tpcc warehouses=1"));
    }
}
