package io.dbdyno.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.model.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineOptionsTest {
    private static final String BOTH = """
            server:
              max_connections: 50
              mariadb: {aria_sort_buffer_size: 1M, max-connections: 60}
              postgresql: {shared_buffers: 1GB}
            vary:
              target.engine: [mariadb, mysql]
              server.mysql.innodb_redo_log_capacity: [1G, 2G]
            """;

    @TempDir
    Path folder;

    private Plan plan(String yaml) throws IOException {
        return Planner.plan(
                Profiles.load(Files.writeString(folder.resolve("p.yaml"), yaml).toString()), new Passwords());
    }

    @Test
    void eachVariantGetsItsEnginesOptionsAlsoFromTheStoredProfile() throws IOException {
        Plan plan = plan(BOTH);
        assertThat(plan.variants())
                .extracting(Variant::name)
                .containsExactly(
                        "engine=mariadb",
                        "engine=mysql innodb_redo_log_capacity=1G",
                        "engine=mysql innodb_redo_log_capacity=2G");
        assertThat(plan.variants())
                .map(variant -> variant.settings().section(Keys.SERVER))
                .containsExactly(
                        Map.of("max_connections", List.of("60"), "aria_sort_buffer_size", List.of("1M")),
                        Map.of(
                                "max_connections",
                                List.of("50"),
                                "innodb_redo_log_capacity",
                                List.of("1G"),
                                "performance_schema",
                                List.of("OFF")),
                        Map.of(
                                "max_connections",
                                List.of("50"),
                                "innodb_redo_log_capacity",
                                List.of("2G"),
                                "performance_schema",
                                List.of("OFF")));
        assertThat(plan(plan.yaml()).variants()).isEqualTo(plan.variants());
    }

    @Test
    void anOptionIsNotVariedForAnEngineThatDoesNotRun() {
        assertThatThrownBy(() -> plan(BOTH.replace("[mariadb, mysql]", "[mariadb]")))
                .hasMessageContaining("no variant runs on that engine");
    }

    @Test
    void aCountOfTheServersIsRefusedBetweenEnginesBeforeAnythingRuns() throws IOException {
        assertThatThrownBy(() -> plan(BOTH + "metric: tpm\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("tpm cannot be compared between mariadb and mysql");
        assertThat(plan(BOTH.replace("[mariadb, mysql]", "[mysql]") + "metric: tpm\n")
                        .variants())
                .hasSize(2);
    }

    @Test
    void anEnginesOptionShrinksLikeAnyOther() throws IOException {
        Profile profile =
                Profiles.load(Files.writeString(folder.resolve("p.yaml"), "server.mariadb.innodb_buffer_pool_size: 1G")
                        .toString());
        assertThat(Planner.plan(Shrinking.apply(profile, "0.5", "--scale"), new Passwords())
                        .variants()
                        .get(0)
                        .settings()
                        .section(Keys.SERVER))
                .isEqualTo(Map.of("innodb_buffer_pool_size", List.of("512M")));
    }

    private static List<String> values(Plan plan, String key) {
        return plan.variants().stream()
                .map(variant -> String.valueOf(variant.settings().values().get(key)))
                .toList();
    }

    @Test
    void enginesGetEqualTermsWhichAreStoredAndSaid() throws IOException {
        Plan plan = plan("vary: {target.engine: [mariadb, mysql, postgresql]}");

        assertThat(values(plan, "isolation")).containsOnly("read-committed");
        assertThat(values(plan, "server.performance_schema")).containsExactly("null", "OFF", "null");
        assertThat(plan(plan.yaml()).variants()).isEqualTo(plan.variants());
        assertThat(new EqualTerms(plan.variants()).notice().orElseThrow())
                .contains(
                        "Isolation: read-committed.",
                        "Durability: every commit is flushed to disk.",
                        "Memory: a buffer pool of 1G.");
    }

    @Test
    void whatTheUserSetsWinsAndIsSaidToDiffer() throws IOException {
        Plan plan = plan("""
                server:
                  mysql: {transaction_isolation: SERIALIZABLE, performance_schema: "ON", innodb_buffer_pool_size: 4G}
                vary: {target.engine: [mysql, postgresql]}
                """);

        assertThat(values(plan, "isolation")).containsOnly("null");
        assertThat(values(plan, "server.performance_schema")).containsExactly("ON", "null");
        assertThat(new EqualTerms(plan.variants()).notice().orElseThrow())
                .contains(
                        "transaction_isolation=SERIALIZABLE on mysql; read-committed on postgresql",
                        "4G on mysql; a buffer pool of 1G on postgresql");
        assertThat(values(plan("{isolation: serializable, vary: {target.engine: [mariadb, postgresql]}}"), "isolation"))
                .containsOnly("serializable");
    }

    @Test
    void aBufferPoolThatIsGivenToAllSizesPostgresqlToo() throws IOException {
        for (Map.Entry<String, String> size :
                Map.of("512m", "512M", "134217728", "134217728B", "50%", "50%").entrySet()) {
            Plan plan = plan("{server.innodb_buffer_pool_size: " + size.getKey()
                    + ", vary: {target.engine: [mariadb, postgresql]}}");

            assertThat(values(plan, "server.shared_buffers")).containsExactly("null", size.getValue());
            assertThat(values(plan, "server.innodb_buffer_pool_size")).containsExactly(size.getKey(), "null");
            assertThat(plan(plan.yaml()).variants()).isEqualTo(plan.variants());
            assertThat(new EqualTerms(plan.variants()).notice().orElseThrow()).contains("Memory: a buffer pool");
        }
    }

    @Test
    void oneEngineKeepsItsDefaults() throws IOException {
        Plan plan = plan("{target.engine: mysql, vary: {server.max_connections: [50, 60]}}");

        assertThat(values(plan, "isolation")).containsOnly("null");
        assertThat(values(plan, "server.performance_schema")).containsOnly("null");
        assertThat(new EqualTerms(plan.variants()).notice()).isEmpty();
    }

    @Test
    void theDescriptionAndTheNameCanBeSetLikeAnyKey() {
        Plan plan = Planner.plan(
                Profile.EMPTY.set("description", "a, b", "--set").set("name", "tuned", "--set"), new Passwords());

        assertThat(plan.description()).isEqualTo("a, b");
        assertThat(plan.variants()).extracting(Variant::name).containsExactly("tuned");
        assertThatThrownBy(() -> Planner.plan(Profile.EMPTY.set("extends", "quick", "--set"), new Passwords()))
                .hasMessageContaining("Write it in a profile");
    }
}
