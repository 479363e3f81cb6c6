package io.dbdyno.it.tprocc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Catalog;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.Mark;
import io.dbdyno.internal.workload.SqlScript;
import io.dbdyno.internal.workload.data.DataStore;
import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.TestServer;
import io.dbdyno.workloads.internal.tprocc.CallMode;
import io.dbdyno.workloads.internal.tprocc.Compat;
import io.dbdyno.workloads.internal.tprocc.TproccOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which data each call mode and version accepts, and what calls in plain SQL do without any procedure. */
class TproccModesIT {
    private static final Context QUIET = Context.silent();
    private static final OneWarehouse SHARED = OneWarehouse.DEFAULT;

    @AfterEach
    void restoreProcedures() throws Exception {
        SHARED.useProcedures(Compat.V6_0);
    }

    private static ConfiguredWorkload work(CallMode calls, Compat compat) {
        return SHARED.work(Settings.EMPTY.with(TproccOptions.CALLS, calls).with(TproccOptions.COMPAT, compat));
    }

    @ParameterizedTest
    @CsvSource({"V4_2,V6_0,4.2", "V6_0,V4_2,6.0"})
    void anotherToolsProceduresAreToldByHowTheyCommit(Compat built, Compat other, String version) throws Exception {
        SHARED.useProcedures(built);

        assertThat(DataStore.needsLoad(work(CallMode.TEXT, built), SHARED.database(), QUIET))
                .isFalse();
        assertThat(DataStore.needsLoad(work(CallMode.SQL, other), SHARED.database(), QUIET))
                .isFalse();
        assertThatThrownBy(() -> DataStore.needsLoad(work(CallMode.TEXT, other), SHARED.database(), QUIET))
                .hasMessageContaining("need workload.compat=" + version)
                .hasMessageContaining("never drops");
    }

    @Test
    void aMarkWithoutAVersionIsSixPointZerosAndServesPlainSqlToo() throws Exception {
        ServerDatabase database = SHARED.database();
        comment(
                "dbdyno workload=tprocc size=warehouses:1 layout=partition:false,history-key:false,storage-engine:innodb seed=1 state=complete");
        try {
            assertThat(DataStore.needsLoad(work(CallMode.BINARY, Compat.V6_0), database, QUIET))
                    .isFalse();
            assertThat(DataStore.needsLoad(work(CallMode.SQL, Compat.V4_2), database, QUIET))
                    .isFalse();
            assertThatThrownBy(() -> DataStore.needsLoad(work(CallMode.BINARY, Compat.V4_2), database, QUIET))
                    .hasMessageContaining("it has workload.compat=6.0, not workload.compat=4.2")
                    .hasMessageContaining("--replace");
        } finally {
            comment("test");
        }
    }

    private static void comment(String comment) throws Exception {
        try (Session session = SHARED.session()) {
            Catalog catalog = SHARED.database().engine().catalog(session.connection());
            for (Catalog.Entry entry : catalog.entries()) {
                catalog.comment(entry, comment);
            }
        }
    }

    @Test
    void cleaningForPlainSqlAlsoDropsProceduresOfOurs() throws Exception {
        ServerDatabase database = SHARED.emptyDatabase();
        DataSet data = work(CallMode.BINARY, Compat.V4_2).data();
        try (Connection connection = database.connect()) {
            data.create(database, connection, Mark.of(data, true).comment());
        }
        assertThat(Mark.of(data, true).comment()).contains("compat:4.2");
        assertThat(DataStore.clean(work(CallMode.SQL, Compat.V6_0), database, QUIET))
                .hasSize(9 + 5);
    }

    @Test
    @Tag("full-matrix")
    void plainSqlLoadsRunsChecksAndCleansWithoutRoutineRights(@TempDir Path folder) throws Exception {
        TestServer server = TestServer.shared();
        String name = server.newDatabase();
        server.execute("GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, DROP ON " + name + ".* TO " + name
                + "@'127.0.0.1' IDENTIFIED BY 'not-secret'");
        String url = server.url(name) + (server.url(name).contains("?") ? "&" : "?") + "user=" + name
                + "&password=not-secret";
        BenchJar jar = BenchJar.in(folder);
        for (String compat : List.of("6.0", "4.2")) {
            // The version is bare, which YAML would take for a number.
            Files.writeString(
                    folder.resolve("p.yaml"),
                    "workload: {name: tprocc, warehouses: 1, calls: sql, compat: " + compat
                            + "}\nusers: [8]\nrampup: 0s\nduration: 1s\ntrials: 1\n");
            JsonNode result = jar.run("run", "--profile", "p.yaml", "--url", url, "--out", "v" + compat, "--json")
                    .expect(0)
                    .json();
            assertThat(result.at("/variants/0/environment/workload.calls").asText())
                    .isEqualTo("sql");
            assertThat(result.at("/variants/0/environment/workload.compat").asText())
                    .isEqualTo(compat);
            assertThat(result.at("/variants/0/trials/0/valid").asBoolean()).isTrue();
        }
        assertThat(jar.run("compare", "v6.0", "v4.2", "--json")
                        .expect(0)
                        .json()
                        .path("warnings")
                        .toString())
                .contains("environment-differs", "workload.compat (6.0 -> 4.2)");
        jar.run("check", "--url", url).expect(0);

        ServerDatabase asOwner =
                Engine.of(url).open(new Endpoint(server.url(name), server.user(), server.password()), false);
        assertThatThrownBy(() -> DataStore.needsLoad(work(CallMode.BINARY, Compat.V6_0), asOwner, QUIET))
                .hasMessageContaining("it was loaded with workload.calls=sql, and lacks NEWORD")
                .hasMessageContaining("--replace");
        jar.run("clean", "--url", url, "--yes").expect(0);
        try (Session session = new Session(asOwner.connect())) {
            assertThat(session.rows("SHOW TABLES")).isEmpty();
        }
    }

    /** Payment and Delivery draw nothing in the server, so the same inputs must leave the same rows. */
    @Test
    @Tag("slow")
    void plainSqlLeavesTheRowsThatTheProceduresLeaveEvenInEmptyDistricts() throws Exception {
        List<List<List<String>>> left = new ArrayList<>();
        for (CallMode calls : CallMode.values()) {
            ServerDatabase database = SHARED.emptyDatabase();
            ConfiguredWorkload work = work(calls, Compat.V6_0);
            try (Session session = new Session(database.connect())) {
                work.data().create(database, session.connection(), "test");
                SqlScript.of(TproccModesIT.class, "namesakes.sql").run(session.connection());
                OneUser<?, ?> user = OneUser.of(work.driver(database, session.connection(), 1, 1), session);
                user.runChosen("delivery", 3);
                user.runChosen("payment", 200);
                List<List<String>> rows = new ArrayList<>();
                rows.addAll(
                        session.rows(
                                "SELECT c_d_id, c_id, c_balance, REGEXP_REPLACE(c_data, '[0-9-]{10} [0-9:]{8}', 'T') FROM customer WHERE NOT c_balance <=> 0 ORDER BY 1, 2"));
                rows.addAll(session.rows(
                        "SELECT h_c_id, h_c_d_id, h_d_id, h_amount, h_data FROM history ORDER BY 1, 2, 3, 4"));
                rows.addAll(session.rows("SELECT o_d_id, o_id, o_carrier_id FROM orders ORDER BY 1, 2"));
                rows.addAll(
                        session.rows(
                                "SELECT d_ytd, w_ytd, (SELECT COUNT(*) FROM new_order) FROM district, warehouse ORDER BY d_id"));
                left.add(rows);
            }
        }
        assertThat(left.get(0)).hasSizeGreaterThan(400);
        assertThat(left).allSatisfy(rows -> assertThat(rows).containsExactlyElementsOf(left.get(0)));
    }

    @Test
    void plainSqlPricesLinesAsTheProcedureDoes() throws Exception {
        try (Session session = SHARED.session()) {
            session.run("CREATE TEMPORARY TABLE firsts SELECT d_id AS id, d_next_o_id AS first_order FROM district");
            OneUser.of(SHARED.driver(session, CallMode.SQL, Compat.V6_0), session)
                    .runOnly("new-order", 30);

            assertThat(session.rows("""
        SELECT ol_amount = ROUND(ROUND(ol_quantity * i_price * (1 + w_tax + d_tax) * (1 - c_discount), 2))
           AND s_quantity BETWEEN 1 AND 100
           AND ol_dist_info = ELT(d_id, s_dist_01, s_dist_02, s_dist_03, s_dist_04, s_dist_05,
                                  s_dist_06, s_dist_07, s_dist_08, s_dist_09, s_dist_10)
          FROM firsts JOIN district ON d_w_id = 1 AND d_id = id JOIN warehouse
          JOIN orders ON o_w_id = 1 AND o_d_id = id AND o_id >= first_order
          JOIN customer ON c_w_id = 1 AND c_d_id = id AND c_id = o_c_id
          JOIN order_line ON ol_w_id = 1 AND ol_d_id = id AND ol_o_id = o_id
          JOIN item ON i_id = ol_i_id JOIN stock ON s_w_id = 1 AND s_i_id = i_id""")).hasSizeGreaterThan(150).containsOnly(List.of("1"));
        }
    }
}
