package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.Target;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.workload.data.DatabaseLock;
import io.dbdyno.it.support.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Runs through PgBouncer and proxies. */
@Timeout(100)
class PoolersIT {
    private static final String WORKLOAD = "oltp_write_only table-size=1000";
    private static final String LOCKS =
            "SELECT COUNT(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database WHERE locktype = 'advisory' AND datname = current_database()";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "transaction, 20, 0, ?prepareThreshold=0",
        "transaction, 1,  0, ''",
        "transaction, 2,  1, ''",
        "statement,   4,  1, ?prepareThreshold=0"
    })
    void aPoolThatSharesSessionsIsRefusedAndLeftAsItWas(String mode, int size, int inRotation, String options)
            throws Exception {
        try (Tenant tenant = Tenant.on("postgresql");
                Bouncer bouncer = new Bouncer(
                        tenant,
                        folder,
                        "pool_mode=" + mode,
                        "default_pool_size=" + size,
                        "min_pool_size=" + Math.min(size, 2),
                        "server_round_robin=" + inRotation)) {
            tenant.configure("statement_timeout='77s'");
            Caller caller = new Caller(folder, tenant).at(bouncer.url() + options);
            for (String command : List.of("run", "load", "clean")) {
                assertThat(caller.call(command, WORKLOAD).expect(2).err()).contains("pooler", "pool_mode=session");
            }
            assertThat(tenant.tables()).isZero();
            assertThat(tenant.value(LOCKS)).isEqualTo("0");
            try (Connection stranger = bouncer.connect()) {
                assertUntouched(stranger);
                assertUntouched(stranger);
            }
        }
    }

    @Test
    void soIsADataSourceThatLeadsToOne() throws Exception {
        try (Tenant tenant = Tenant.on("postgresql");
                Bouncer bouncer = new Bouncer(tenant, folder, "pool_mode=transaction")) {
            PGSimpleDataSource source = new PGSimpleDataSource();
            source.setUrl(bouncer.url());
            source.setUser(tenant.user);
            source.setPassword(Tenant.PASSWORD);
            assertThatThrownBy(() -> Target.dataSource(source).start())
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("pool_mode=session");
        }
    }

    @Test
    void aSessionPoolKeepsTheIsolationAndGetsItsSessionsBackClean() throws Exception {
        Path workload = Files.writeString(folder.resolve("levels.yaml"), """
                setup:
                  - CREATE TABLE seen (level text)
                transactions:
                  note:
                    sql: INSERT INTO seen VALUES (current_setting('transaction_isolation'))
                """);
        try (Tenant tenant = Tenant.on("postgresql");
                Bouncer bouncer = new Bouncer(
                        tenant, folder, "pool_mode=session", "default_pool_size=4", "server_reset_query=")) {
            tenant.configure("statement_timeout='77s'");
            Caller caller = new Caller(folder, tenant);
            caller.at(bouncer.url()).trial(workload + " --set=isolation=serializable --trials=2");
            caller.at(bouncer.url() + "?prepareThreshold=0").trial(workload + " --set=isolation=serializable");

            assertThat(tenant.value("SELECT string_agg(DISTINCT level, ',') FROM seen"))
                    .isEqualTo("serializable");
            assertThat(tenant.value(LOCKS)).isEqualTo("0");
            List<Connection> strangers = new ArrayList<>();
            while (strangers.size() < 4) {
                strangers.add(bouncer.connect());
                assertUntouched(strangers.get(strangers.size() - 1));
            }
            for (Connection stranger : strangers) {
                stranger.close();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"default_pool_size=4", "max_client_conn=4"})
    void aSessionPoolThatIsTooSmallIsRefusedWithTheUsersThatFit(String limit) throws Exception {
        try (Tenant tenant = Tenant.on("postgresql");
                Bouncer bouncer = new Bouncer(tenant, folder, "pool_mode=session", limit)) {
            assertThat(new Caller(folder, tenant)
                            .at(bouncer.url())
                            .call("run", WORKLOAD + " --users=8")
                            .expect(2)
                            .err())
                    .contains("8 users need 10 connections", "pooler", "only 4", "--users 2");
            assertThat(tenant.tables()).isZero();
        }
    }

    @Test
    void aLoadUsesAsManyLoadersAsThePoolServes() throws Exception {
        try (Tenant tenant = Tenant.on("postgresql");
                Bouncer bouncer = new Bouncer(tenant, folder, "pool_mode=session", "max_client_conn=4")) {
            Caller caller = new Caller(folder, tenant).at(bouncer.url());
            caller.call("load", WORKLOAD + " tables=8 --loaders=8").expect(0);
            assertThat(tenant.value("SELECT COUNT(*) FROM sbtest8")).isEqualTo("1000");
            caller.call("clean", WORKLOAD).expect(0);
            assertThat(tenant.tables()).isZero();
        }
    }

    @Test
    void aLockWhoseConnectionIsCutIsTakenAgainWithoutWaitingForTheNextTrial() throws Exception {
        TestServer server = TestServer.shared();
        String name = server.newDatabase();
        try (FaultyRelay relay = new FaultyRelay(server.port())) {
            String url = "jdbc:mariadb://127.0.0.1:" + relay.port() + "/" + name;
            ServerDatabase database = Engine.of(url).open(new Endpoint(url, server.user(), server.password()), false);
            UUID run = UUID.randomUUID();
            DatabaseLock lock = new DatabaseLock(database, run);
            try (lock;
                    Connection inside = server.connect(name)) {
                long first = database.engine()
                        .sessions()
                        .orElseThrow()
                        .lockHolder(inside, run)
                        .orElseThrow();
                relay.cut();
                while (database.engine()
                                .sessions()
                                .orElseThrow()
                                .lockHolder(inside, run)
                                .orElse(first)
                        == first) {
                    Thread.sleep(50);
                }
                assertThatThrownBy(() -> new DatabaseLock(database, UUID.randomUUID()))
                        .hasMessageContaining("Another run");
            }
        }
    }

    private static void assertUntouched(Connection stranger) throws Exception {
        assertThat(Queries.rows(
                                stranger,
                                "SELECT current_setting('transaction_isolation'), current_setting('statement_timeout'), (SELECT COUNT(*) FROM pg_prepared_statements)")
                        .get(0))
                .containsExactly("read committed", "77s", "0");
    }
}
