package io.dbdyno.cli.internal.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportOptionsTest {
    private static final String GROUPS = """
            [client]
            password = hunter2
            [server]
            max_connections = 200
            report_password = hunter2
            loose-optimizer_switch = 'mrr=on'
            loose_optimizer-switch = index_merge=off
            [mariadb]
            max-connections = 350
            skip-log-bin
            """;

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("notes.txt"), text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        MariaDB | {target: {engine: mariadb}, server: {max_connections: "350", loose_optimizer_switch: [mrr=on, index_merge=off], skip_log_bin: ""}}
        mysql | {target: {engine: mysql}, server: {max_connections: "200", loose_optimizer_switch: [mrr=on, index_merge=off]}}
        """)
    void eachEngineReadsItsOwnGroupsAndNoSecretIsPrinted(String engine, String expected) throws IOException {
        for (String form : List.of("--json", "--debug")) {
            Run run = new Run();
            assertThat(run.run("import", file(GROUPS), "--engine", engine, form))
                    .isZero();
            assertThat(new YAMLMapper().readTree(run.out())).isEqualTo(new YAMLMapper().readTree(expected));
            assertThat(run.err()).contains("report_password is left out").doesNotContain("hunter2");
        }
    }

    @Test
    void aGroupForOneVersionNeedsTheVersion() throws IOException {
        Path file = file("[mysqld]\na=1\n[mysqld-8.0]\na=2\n");
        Run run = new Run();
        assertThat(run.run("import", file)).isEqualTo(2);
        assertThat(run.err()).contains(":4: [mysqld-8.0] is for one version");
        assertThat(run.run("import", file, "--engine=mysql", "--server-version=8.0.36"))
                .isZero();
        assertThat(run.out()).contains("a: \"2\"");
    }

    @Test
    void defaultsFileGivesEachVariantWhatItsEngineReads() throws IOException {
        DefaultsFileOption option = new DefaultsFileOption();
        option.file = file(GROUPS);
        Function<Profile, Plan> planner = profile -> Planner.plan(profile, new Passwords());
        Plan plan = option.plan(Profile.EMPTY.vary("target.engine", "mariadb,mysql", "test"), planner);
        assertThat(plan.variants())
                .map(variant -> variant.settings().values().get("server.max_connections"))
                .containsExactly("350", "200");
        assertThatThrownBy(() -> option.plan(Profile.EMPTY.set("target.engine", "postgresql", "test"), planner))
                .hasMessageContaining("an option file of MariaDB or MySQL, and the engine is postgresql");
    }

    @Test
    void aPostgresqlConfChoosesItsEngineAndIsNoFileOfAnother() throws IOException {
        DefaultsFileOption option = new DefaultsFileOption();
        option.file = file("Work_Mem 8MB # for the sysbench run\nprimary_conninfo = 'password=hunter2'\n");
        Function<Profile, Plan> planner = profile -> Planner.plan(profile, new Passwords());
        assertThat(option.plan(Profile.EMPTY, planner)
                        .variants()
                        .get(0)
                        .settings()
                        .values())
                .containsEntry("target.engine", "postgresql")
                .containsEntry("server.work_mem", "8MB");
        assertThatThrownBy(() -> option.plan(Profile.EMPTY.set("target.engine", "mariadb", "test"), planner))
                .hasMessageContaining("an option file of PostgreSQL, and the engine is mariadb");
        Run run = new Run();
        assertThat(run.run("import", option.file)).as(run.err()).isZero();
        assertThat(run.out() + run.err()).contains("work_mem: \"8MB\"").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "work_mem = 8 MB, notes.txt:1: this is not a setting of PostgreSQL",
        "' ', is empty",
        "'PK\3\4\0\0\1\2', is not UTF-8 text",
        "Dear diary, is of no kind",
        "[client], holds no server options"
    })
    void anotherFileIsRefused(String text, String message) throws IOException {
        Run run = new Run();
        assertThat(run.run("import", file(text))).isEqualTo(2);
        assertThat(run.err()).contains(message);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aScriptsEngineReadsTheOptionFileBesideIt() throws IOException {
        Path script = Files.writeString(
                folder.resolve("run"), "dbset db mysql\ndiset tpcc mysql_driver timed\nvuset vu 3\nvurun\n");
        Run run = new Run();
        assertThat(run.run("import", script, file(GROUPS))).as(run.err()).isZero();
        assertThat(run.out()).contains("tprocc", "max_connections: \"200\"");
    }
}
