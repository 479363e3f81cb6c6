package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.it.support.Programs;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Conflicts that are to be expected, and data that is not. The cases of sysbench's tables are in OltpDataIT. */
class UnfitDataIT {
    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void snapshotIsolationIsOffForTproccAndItsErrorsAreRetriedElsewhere() throws Exception {
        try (Tenant tenant = Tenant.on("mariadb")) {
            Programs.need(
                    tenant.value(
                                    "SELECT COUNT(*) FROM information_schema.system_variables WHERE variable_name = 'innodb_snapshot_isolation'")
                            .equals("1"),
                    "the server has no innodb_snapshot_isolation");
            tenant.configure("innodb_snapshot_isolation=ON");
            Caller caller = new Caller(folder, tenant);

            for (String calls : Tenant.FULL ? List.of("binary", "text", "sql") : List.of("binary")) {
                JsonNode result = caller.call("run", "tprocc warehouses=1 --users=16 --duration=500ms calls=" + calls)
                        .expect(0)
                        .json();
                assertThat(result.at("/variants/0/trials/0/errors").has("1020")).isFalse();
                assertThat(result.findValuesAsText("session.innodb_snapshot_isolation"))
                        .containsOnly("off");
            }
            JsonNode trial = caller.trial("oltp_read_write table-size=100 --users=16 --duration=500ms");
            assertThat(trial.at("/errors/1020").asLong()).isPositive();
            assertThat(trial.path("failed").asLong()).isZero();

            damagedOrderEntryIsRefused(tenant, "tprocc warehouses=1", 1);
        }
    }

    static List<String> enginesOfTheFullMatrix() {
        return Tenant.FULL ? Tenant.engines() : List.of("postgresql");
    }

    /** With a load of its own, so in the full matrix only. */
    @TestFactory
    Stream<DynamicTest> damageInAnEarlierWarehouseIsFound() {
        return Tenant.engines().stream()
                .filter(engine -> Tenant.FULL)
                .map(engine -> DynamicTest.dynamicTest(engine, () -> {
                    try (Tenant tenant = Tenant.on(engine)) {
                        new Caller(folder, tenant)
                                .call("load", "tpcc warehouses=2")
                                .expect(0);
                        damagedOrderEntryIsRefused(tenant, "tpcc warehouses=2", 2);
                    }
                }));
    }

    private void damagedOrderEntryIsRefused(Tenant tenant, String workload, int warehouses) throws SQLException {
        Caller caller = new Caller(folder, tenant);
        assertThat(caller.refusal(workload.replace("=" + warehouses, "=3")))
                .contains("workload.warehouses=" + warehouses);
        tenant.execute(
                "DELETE FROM stock WHERE s_w_id = 1 AND s_i_id = 500",
                "UPDATE district SET d_next_o_id = 2147480000 WHERE d_w_id = 1 AND d_id = 2",
                "UPDATE district SET d_next_o_id = 2990 WHERE d_w_id = 1 AND d_id = 3");
        assertThat(caller.refusal(workload))
                .contains(
                        "stock of warehouse 1 has 99999 rows",
                        "d_next_o_id has reached 2147480000",
                        "district 3 is 2990, but that order exists",
                        "--replace");
        if (!tenant.isPostgres()) {
            tenant.execute("ALTER TABLE district ENGINE = MyISAM");
            assertThat(caller.refusal(workload)).contains("tables in myisam");
        }
    }

    @ParameterizedTest
    @MethodSource("enginesOfTheFullMatrix")
    void aWorkloadFilesMissingRowsAndFullColumnsAreFound(String engine) throws Exception {
        try (Tenant tenant = Tenant.on(engine)) {
            Caller caller = new Caller(folder, tenant);
            caller.call("load", "shop").expect(0);
            tenant.execute("DELETE FROM customer WHERE id = 50", "INSERT INTO sale (id) VALUES (2147480000)");

            assertThat(caller.refusal("shop"))
                    .contains("customer has 99 rows instead of 100", "sale has reached id = 2147480000");
            caller.trial("shop --replace");
        }
    }

    /** OltpTrialsIT has the same with prepared statements and no reads. */
    @ParameterizedTest
    @MethodSource("io.dbdyno.it.faults.Tenant#engines")
    void duplicateKeysWithoutTransactionsAreConflictsTrialAfterTrial(String engine) throws Exception {
        try (Tenant tenant = Tenant.on(engine)) {
            JsonNode result = new Caller(folder, tenant)
                    .call(
                            "run",
                            "oltp_read_write table-size=100 skip-trx=on db-ps-mode=disable range-selects=off point-selects=1 delete-inserts=5 --users=16 --trials=2")
                    .expect(0)
                    .json();

            assertThat(result.at("/variants/0/trials").findValues(tenant.isPostgres() ? "23505" : "1062"))
                    .isNotEmpty();
            assertThat(result.at("/variants/0/trials").findValuesAsText("failed"))
                    .containsOnly("0");
            assertThat(tenant.value("SELECT COUNT(*) FROM sbtest1")).isEqualTo("100");
        }
    }
}
