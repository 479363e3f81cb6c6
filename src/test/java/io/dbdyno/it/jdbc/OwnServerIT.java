package io.dbdyno.it.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.internal.workload.data.DatabaseLock;
import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.TestServer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar on a server of the user's, with rights on one database. */
class OwnServerIT {
    private final Account account = Account.create(TestServer.shared(), "ALL");

    @TempDir
    Path folder;

    @AfterEach
    void dropTheAccount() {
        account.close();
    }

    @Test
    @Tag("slow")
    void reloadsRunsChecksAndCleansWithoutShowingThePassword() throws Exception {
        BenchJar.Outcome run = bench(
                        jar(),
                        "run",
                        account.socketUrl() + "&password=" + Account.PASSWORD,
                        "--warehouses 1 --users 1 --rampup 0 --duration 1s --trials 2 --json --out result"
                                + " --set target.reload=true")
                .expect(0);
        JsonNode trial = run.json().at("/variants/0/trials/0");
        assertThat(trial.at("/metrics/nopm").asDouble()).isPositive();
        assertThat(trial.at("/serverCpuPercent").asDouble()).isPositive();
        assertThat(run.json().path("warnings").findValuesAsText("code")).doesNotContain("not-reset");
        assertThat(run.err())
                .containsOnlyOnce("dropping the old tprocc data")
                .contains("clean --url '" + account.socketUrl() + "' --db-user " + account.user());
        assertThat(run.toString()).doesNotContain("a$b", "e%f");
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                            .doesNotContain("a$b", "e%f"));
        }

        account.execute("CREATE TABLE invoices (id INT)");
        assertThat(bench("load", "--warehouses 2").expect(1).err()).contains("--replace");
        Files.writeString(folder.resolve("secret"), Account.PASSWORD + "\n");
        bench(jar(), "check", account.url(), "--db-password-file secret").expect(0);
        account.execute("UPDATE warehouse SET w_ytd = w_ytd + 1");
        bench("check", "--json").expect(3);
        bench("clean", "--json").expect(0);
        assertThat(account.objects()).containsExactly("invoices");
    }

    @Test
    void aWrongPasswordIsRefusedAndNotRepeated() {
        BenchJar.Outcome outcome = bench(jar().env("BENCH_DB_PASSWORD", "not-it-42"), "load", account.url(), "--json");

        assertThat(outcome.expect(1).err()).contains("refused the login of '" + account.user() + "'");
        assertThat(outcome.toString()).doesNotContain("not-it-42", "\tat ", "WARN");
    }

    @Test
    void aSecondRunIsToldThatTheDatabaseIsInUse() {
        DatabaseLock lock = new DatabaseLock(account.open(), UUID.randomUUID());
        try (lock) {
            assertThat(bench("run", "--warehouses 1").expect(1).err()).contains("Another run of dbdyno is using");
        }
    }

    @Test
    void tooManyUsersAreRefusedBeforeLoading() throws Exception {
        assertThat(bench("run", "--warehouses 1 --users 50000").expect(1).err())
                .contains("50000 users need", "(max_connections)");
        account.execute("ALTER USER " + account.user() + " WITH MAX_USER_CONNECTIONS 10");
        assertThat(bench("run", "--warehouses 1 --users 32").expect(1).err())
                .contains("32 users need 34 connections", "10 (max_user_connections)", "--users 8");
        assertThat(account.objects()).isEmpty();
    }

    @Test
    void variantsThatLogInAlikeShareOneConnection() throws Exception {
        Files.writeString(
                folder.resolve("w.yaml"), "{setup: CREATE TABLE t (n INT), transactions: {q: {sql: SELECT 1}}}");
        bench("load", "--workload w.yaml").expect(0);
        account.execute("ALTER USER " + account.user() + " WITH MAX_USER_CONNECTIONS 8");

        bench(
                        "run",
                        "--workload w.yaml --users 1 --trials 1 --rampup 0 --duration 100ms"
                                + " --vary target.price-per-hour=1,2,3,4,5,6,7,8,9")
                .expect(0);
    }

    @Test
    void aFilesTextIsKeptAndThePrintedCommandFindsTheFile() throws Exception {
        Files.writeString(Files.createDirectory(folder.resolve("y")).resolve("w.yaml"), """
                setup: CREATE TABLE t (s VARCHAR(9))
                rows: {t: {count: 1, columns: {s: {choice: [東京😀]}}}}
                transactions: {q: {sql: SELECT 1}}
                """);

        assertThat(bench("load", "--workload y/w.yaml").expect(0).err()).contains("--workload y/w.yaml");
        assertThat(account.column("SELECT s FROM t")).containsExactly("東京😀");
    }

    @Test
    void aLargeLoadNeedsConsentAndRoom() throws Exception {
        BenchJar.Outcome unasked = bench("load", "--warehouses 21");
        assertThat(unasked.exit()).isNotZero();
        assertThat(unasked.err())
                .contains("127.0.0.1:" + account.server().port(), "--yes")
                .containsPattern("about 2\\.\\d GB");
        assertThat(bench("load", "--warehouses 100000").expect(1).err())
                .containsPattern("needs about (9|10)\\.\\d TB")
                .contains("Free some space");
        assertThat(account.objects()).isEmpty();
    }

    @Test
    void checkAndCleanCreateNoDatabase() {
        assertThat(bench("clean", "--json").expect(1).err()).contains("There is no database");
        assertThat(bench("check", "--json").expect(1).err()).contains("There is no database");
    }

    private BenchJar jar() {
        return BenchJar.in(folder);
    }

    private BenchJar.Outcome bench(String command, String options) {
        return bench(jar().env("BENCH_DB_PASSWORD", Account.PASSWORD), command, account.url(), options);
    }

    private BenchJar.Outcome bench(BenchJar jar, String command, String url, String options) {
        return jar.run(Stream.concat(
                        Stream.of(command, "--url", url, "--db-user", account.user()),
                        Stream.of(options.split(" ", -1)))
                .toArray());
    }
}
