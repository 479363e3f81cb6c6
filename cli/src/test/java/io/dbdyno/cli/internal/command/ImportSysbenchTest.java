package io.dbdyno.cli.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportSysbenchTest {
    @TempDir
    Path folder;

    private static Run importing(String command, int status) {
        Run run = new Run();
        assertThat(run.run((Object[]) ("import -- sysbench " + command).split(" ", -1)))
                .as(run.err())
                .isEqualTo(status);
        assertThat(run.out() + run.err()).doesNotContain("hunter");
        return run;
    }

    private void assertProfile(Run run, String expected) throws IOException {
        assertThat(new YAMLMapper().readTree(run.out())).isEqualTo(new YAMLMapper().readTree(expected));
        Path profile = Files.writeString(folder.resolve("p.yaml"), run.out());
        assertThat(Planner.plan(Profiles.load(profile.toString()), new Passwords())
                        .variants())
                .isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        oltp_read_write --tables=8 --threads=16 run | {workload: {name: oltp_read_write, tables: 8}, users: [16], rampup: 0s, duration: 10s}
        --skip_trx --range-selects=OFF /x/oltp_read_only.lua run --rate=50 --rand-seed=7 | {workload: {name: oltp_read_only, skip-trx: true, range-selects: false}, users: [1], rampup: 0s, duration: 10s, rate: 50, arrivals: poisson, seed: 7}
        oltp_insert --warmup-time=5 --time=60 --db-driver=pgsql run | {workload: {name: oltp_insert, rand-type: uniform}, users: [1], rampup: 5s, duration: 60s, target: {engine: postgresql}}
        --test=oltp --oltp-table-size=900 --oltp-read-only=on --oltp-dist-type=uniform --num-threads=4 --max-time=9 --max-requests=0 run | {workload: {name: oltp_read_only, table-size: 900, rand-type: uniform}, users: [4], rampup: 0s, duration: 9s}
        --test=db/update_index.lua --oltp_tables_count=3 --oltp-dist-type=uniform --max-time=9 --max-requests=0 run | {workload: {name: oltp_update_index, tables: 3}, users: [1], rampup: 0s, duration: 9s}
        oltp_delete --num-threads=2 --mysql-host=db.invalid --mysql-password=hunter run | {workload: {name: oltp_delete}, users: [2], rampup: 0s, duration: 10s, target: {kind: jdbc, url: "jdbc:mariadb://db.invalid:3306/sbtest?sslMode=disable", user: sbtest}}
        bulk_insert --mysql-socket=/s.sock --mysql-db=my-db --mysql-user=u run | {workload: {name: bulk_insert}, users: [1], rampup: 0s, duration: 10s, target: {kind: jdbc, url: "jdbc:mariadb://localhost:3306/my-db?localSocket=/s.sock", user: u}}
        oltp_delete --db-driver=pgsql --pgsql-port=5433 --pgsql_password=hunter prepare | {workload: {name: oltp_delete}, target: {kind: jdbc, url: "jdbc:postgresql://localhost:5433/sbtest", user: sbtest}}
        """)
    void aCommandBecomesAProfileThatPlans(String command, String expected) throws IOException {
        assertProfile(importing(command, 0), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        oltp_read_write --events=5000 run | ends after 5000 events
        oltp_read_write --time=0 run | never ends
        --test=oltp --max-time=60 run | the default of sysbench 0.4 and 0.5
        oltp_read_write --reconnect=10 run | --reconnect changes the benchmark
        oltp_read_write --mysql-host=a,b run | is a list
        oltp_read_write --mysql-pasword=hunter run | The nearest is --mysql-password
        oltp_read_write --mysql-password hunter run | has no '='
        oltp_read_write --mysql-password=a hunter run | expected a script
        oltp_read_write --threads=hunter run | --threads has a value that cannot be used
        oltp_read_write --threads=2 --num-threads=3 run | with two values
        ./mine.lua --scale=10 run | runs no Lua
        tpcc.lua --scale=10 run | --workload tpcc
        oltp_common run | can only prepare
        oltp_insert --config-file=absent run | there is no file absent
        oltp_read_write cleanup | holds no 'run'
        """)
    void whatCannotBeHonouredIsRefused(String command, String message) {
        assertThat(importing(command, 2).err()).contains(message);
    }

    @Test
    void aShellFilesLoopsBecomeUsersAndTrials() throws IOException {
        Run run = new Run();
        Path file = Files.writeString(folder.resolve("night"), Run.sample("sysbench/sweep.sh"));
        assertThat(run.run("import", file)).as(run.err()).isZero();
        assertProfile(run, """
                workload: {name: oltp_read_write, tables: 2, table-size: 500, create-secondary: false, rand-type: uniform, prepare-rand-type: special}
                users: [1, 4]
                trials: 3
                rampup: 0s
                duration: 30s
                target: {kind: jdbc, url: "jdbc:mariadb://127.0.0.1:3311/sbtest", user: sbtest}
                """);
    }

    @Test
    void runsThatDifferBecomeVariants() throws IOException {
        Run run = new Run();
        Path file = Files.writeString(
                folder.resolve("two"), "for w in insert delete; do sysbench oltp_$w --tables=2 run; done");
        assertThat(run.run("import", file)).as(run.err()).isZero();
        assertProfile(run, """
                {workload: {tables: 2}, users: [1], rampup: 0s, duration: 10s, variants: [
                  {name: oltp_insert, workload: {name: oltp_insert}}, {name: oltp_delete, workload: {name: oltp_delete}}]}
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
        sysbench oltp_insert --threads=$N run ~ 1: --threads depends on $N
        N=$(nproc); sysbench oltp_insert --threads=$N run ~ depends on a substitution
        N=2; [ -f x ] && N=4; sysbench oltp_insert --threads=$N run ~ depends on $N
        N=2; . ./settings; sysbench oltp_insert --threads=$N run ~ depends on $N
        f() { N=4; }; N=2; f; sysbench oltp_insert --threads=$N run ~ depends on $N
        N=2; ((N*=2)); sysbench oltp_insert --threads=$N run ~ depends on $N
        while true; do sysbench oltp_insert run; done ~ how often
        taskset -c 0 sysbench oltp_insert run ~ through another program
        sysbench oltp_insert run & sysbench oltp_delete run ~ in the background
        sysbench oltp_insert --tables=2 prepare; sysbench oltp_insert run ~ not that of the 'prepare'
        for a in {1..999}; do for b in {1..999}; do sysbench oltp_insert run; done; done ~ more than 100000 steps
        A=x; for a in {1..99}; do A=$A$A; done; sysbench oltp_insert run ~ expands to more than
        """)
    void aShellFileIsNeverGuessedAt(String text, String message) throws IOException {
        Run run = new Run();
        assertThat(run.run("import", Files.writeString(folder.resolve("f.sh"), text)))
                .isEqualTo(2);
        assertThat(run.err()).contains(message);
    }
}
