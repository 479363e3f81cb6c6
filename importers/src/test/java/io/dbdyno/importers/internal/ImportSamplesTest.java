package io.dbdyno.importers.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.log.Logs;
import io.dbdyno.importers.internal.source.Source;
import io.dbdyno.internal.Resources;
import io.dbdyno.internal.context.Passwords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts as people write them. In the shell cases, RUN is a run of sysbench and LOAD its prepare. */
class ImportSamplesTest {
    @TempDir
    Path folder;

    private Path sample(String name) throws IOException {
        return Files.writeString(folder.resolve(name), Resources.text(getClass(), "/imports/" + name));
    }

    private Path shell(String text) throws IOException {
        String sysbench = "sysbench oltp_insert --mysql-host=db.invalid ";
        return Files.writeString(
                folder.resolve("f.sh"),
                text.replace("RUN", sysbench + "run")
                        .replace("LOAD", sysbench + "prepare")
                        .replace('⏎', '\n'));
    }

    /** Of a file, or else of the words of a sysbench command. */
    private static Map<String, Object> imported(Object... command) {
        ProfileImport reader = new ProfileImport(Optional.empty(), Optional.empty(), Map.of(), new Passwords());
        if (command[0] instanceof Path file) {
            Source source = Source.read(file.toString());
            return reader.read(Map.of(FileKind.of(source), List.of(source)), List.of())
                    .keys();
        }
        return reader.read(Map.of(), Stream.of(command).map(String::valueOf).toList())
                .keys();
    }

    /** The expected values are by JSON pointer, with null for what must be absent. */
    private static void assertImports(String expected, Object... command) throws IOException {
        JsonNode profile = new YAMLMapper().valueToTree(imported(command));
        new YAMLMapper()
                .readTree(expected)
                .properties()
                .forEach(key -> assertThat(profile.at("/" + key.getKey()).toString())
                        .as(key.getKey())
                        .isEqualTo(key.getValue().isNull() ? "" : key.getValue().toString()));
    }

    private static void assertRefused(String message, Object... command) {
        assertThatThrownBy(() -> imported(command))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        legacy-loader.sh | {users: [24], duration: 45s, workload/tables: 6, variants: null, target/reload: null}
        common-prepare.sh | {users: [6], workload/name: oltp_update_index, workload/tables: 5}
        stepped-threads.sh | {users: [4, 10, 16]}
        rebuild-each-step.tcl | {users: [3, 6], target/reload: true}
        sized-by-machine.tcl | {workload/warehouses: 10}
        tuned.conf | {target/engine: postgresql, server/shared_buffers: 3GB, server/checkpoint_timeout: 20min}
        """)
    void aSampleGivesItsProfile(String name, String expected) throws IOException {
        assertImports(expected, sample(name));
    }

    @ParameterizedTest
    @CsvSource({"pool-sizes.sh, the loop over 'gigabytes'", "percona-orders.sh, --workload tpcc"})
    void aSampleIsRefusedForItsOwnReason(String name, String message) throws IOException {
        assertRefused(message, sample(name));
    }

    @Test
    void aCaptureAloneIsRefusedWithItsSummary() throws IOException {
        List<Source> capture = List.of(Source.read(sample("first-snapshot.nmon").toString()));
        assertThatThrownBy(() -> Logs.read(capture, Optional.empty(), Duration.ZERO))
                .hasMessageContaining("user 80.0%");
    }

    @ParameterizedTest
    @CsvSource({
        "a.conf, jit = off⏎work_mem =_8MB",
        "my.cnf, [client]⏎_[mysqld]⏎a = 1",
        "f.sh, echo a_b⏎sysbench oltp.lua --mysql-password=hunter_--threads=2 run"
    })
    void aSpacePastedFromAWebPageIsRefusedWithItsLine(String name, String text) throws IOException {
        String pasted = text.replace('⏎', '\n').replaceAll("(?<!work)_", "\u00a0");
        assertRefused(name + ":2: this holds a no-break space", Files.writeString(folder.resolve(name), pasted));
    }

    @Test
    void aNoBreakSpaceInQuotesOrACommentIsText() throws IOException {
        Path file = Files.writeString(folder.resolve("a.conf"), "cluster_name = 'a\u00a0b' #\u00a0c\n");
        assertImports("{server/cluster_name: 'a\u00a0b'}", file);
        Path other = Files.writeString(folder.resolve("my.cnf"), "[mysqld]\n; a\u00a0b\nmax_connections = 5\n");
        assertImports("{server/max_connections: '5'}", other);
    }

    @Test
    void anArchiveCommandMayHoldAPasswordAndIsLeftOut() throws IOException {
        Path file = Files.writeString(folder.resolve("a.conf"), "jit = off\narchive_command = 'put -u a:hunter2 %p'");
        assertImports("{server/jit: 'off', server/archive_command: null}", file);
    }

    @Test
    void sysbenchTpccIsKnownAsACommandToo() {
        assertRefused("--workload tpcc", "./tpcc.lua", "--scale=2", "run");
    }

    /** As sysbench 1.0.20 was seen to do. */
    @Test
    void aConfigFileOverridesWhatIsBeforeItButSetsNoOptionOfAScript() throws IOException {
        Path file = sample("connection.cfg");
        Files.writeString(file, Files.readString(file) + "# a comment\ntables=7\nrate = 5\n");
        assertImports(
                "{users: [9], duration: 20s, target/user: loadgen, workload/tables: null, rate: null}",
                "sysbench",
                "oltp_insert",
                "--threads=2",
                "--config-file=" + file,
                "--time=20",
                "run");
        assertImports("{duration: 75s}", shell("sysbench --config-file=connection.cfg oltp_insert run"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
        N=3; for i in $(seq $N); do RUN; done ~ {trials: 3}
        A=9; L=$( seq "$A" -4 1 ); for t in $L; do RUN --threads=$t; done ~ {users: [9, 5, 1]}
        for t in {4..12..4}; do RUN --threads=$t; done ~ {users: [4, 8, 12]}
        for i in `seq 0 2`; do RUN --threads=$((2 ** i * 3)); done ~ {users: [3, 6, 12]}
        N=7; for ((t=1; t<N; t+=3)); do RUN --threads=$t; done ~ {users: [1, 4]}
        /usr/share/sysbench/oltp_delete.lua --threads=5 run ~ {users: [5], workload/name: oltp_delete}
        RUN --threads=100 > /dev/null; RUN --threads=8 ~ {users: [8]}
        for t in 1 2; do LOAD; RUN --threads=$t; done ~ {users: [1, 2], target/reload: true}
        LOAD; RUN; RUN; sysbench oltp_insert cleanup ~ {trials: 2, target/reload: null}
        for t in 1 2; do sysbench oltp_insert prepare; sysbench oltp_insert run; done ~ {trials: 2, target: null}
        for i in 1 2; do systemctl restart mysql; echo 3 > /proc/sys/vm/drop_caches; RUN > r$i; grep tps r$i; done ~ {trials: 2}
        for i in 1 2; do mysql -e "SET GLOBAL a=1"; RUN; mysql -e "SHOW STATUS" > s$i; ./parse r$i.log; done ~ {trials: 2}
        for i in 1 2; do cp /etc/my.cnf kept/$i.cnf; RUN; done ~ {trials: 2}
        fresh() { ./restart; }; say() { echo $1; }; for i in 1 2 3; do say $i; fresh; RUN; done ~ {trials: 3}
        for i in 1 2; do for t in 1 2; do ./watch $t; RUN --threads=$t; done; done ~ {trials: 2, users: [1, 2]}
        """)
    void aShellFileGivesWhatItRuns(String text, String expected) throws IOException {
        assertImports(expected, shell(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
        for t in $(cat list); do⏎RUN --threads=$t; done ~ f.sh:1: how often this loop
        for g in 1 2; do mysql -phunter -e "SET GLOBAL a=$g"; RUN --threads=$g; done ~ loop over 'g'
        for g in 1 2; do b=$(echo $g*9 | bc)⏎./tune $b⏎for t in 1 2; do RUN --threads=$t; done; done ~ loop over 'g'
        for g in 1 2; do sed -i "s/a=.*/a=$g/" /etc/my.cnf; service mysql restart; RUN; done ~ loop over 'g'
        for g in 1 2; do echo "a=$g" >> my.cnf; RUN; done ~ loop over 'g'
        for g in 1 2; do echo "a=$g" | sudo tee /etc/mysql/conf.d/a; RUN; done ~ loop over 'g'
        for g in 1 2; do psql <<EOF⏎ALTER SYSTEM SET a='$g';⏎EOF⏎RUN; done ~ loop over 'g'
        for g in 1 2; do echo "SET GLOBAL a=$g" | mysql; RUN; done ~ loop over 'g'
        for g in a b; do cp conf/$g /opt/db/current; service mysql restart; RUN; done ~ loop over 'g'
        for g in 1 2; do export POOL=$g; ./start; RUN; done ~ loop over 'g'
        tune() { mysqld --pool=$g; }⏎for g in 1 2; do tune; RUN; done ~ loop over 'g'
        for g in a b; do if [ $g = b ]; then mysql -e "SET GLOBAL a=1"; fi; RUN; done ~ loop over 'g'
        RUN⏎mysql -e "CREATE INDEX k ON sbtest1 (c)"⏎RUN ~ f.sh:2: this command changes the server
        ./start old; RUN⏎./start new; RUN ~ f.sh:2: this command may change the server
        """)
    void runsOnServersThatMayDifferAreNotPooled(String text, String message) throws IOException {
        assertRefused(message, shell(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
        dbset db maria⏎foreach g {1 2} {exec mysql -phunter -e "SET GLOBAL a=$g"; vurun}
        dbset db maria⏎for {set g 1} {$g < 3} {incr g} {catch {exec ./start $g}; vurun}
        dbset db maria⏎foreach g {1 2} {set f [open /etc/my.cnf a]; puts $f a=$g; close $f; vurun}
        dbset db maria⏎foreach g {1 2} {exec echo a=$g >> /etc/my.cnf; vurun}
        import os⏎dbset('db', 'maria')⏎for g in [1, 2]:⏎  os.system(f'./start {g}')⏎  vurun()
        from subprocess import run⏎dbset('db', 'pg')⏎for g in [1, 2]:⏎  run(['psql', '-c', f'ALTER SYSTEM SET a={g}'])⏎  vurun()
        dbset('db', 'maria')⏎c = pymysql.connect().cursor()⏎for g in [1, 2]:⏎  c.execute(f'SET GLOBAL a={g}')⏎  vurun()
        """)
    void aHammerdbLoopThatChangesTheServerIsRefusedByItsVariable(String text) throws IOException {
        assertRefused("loop over 'g'", shell(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
        dbset db maria⏎puts "starting vurun (7 minutes)"⏎puts {then vurun (again)}⏎vuset vu 3; vurun ~ {users: [3]}
        dbset('db', 'maria')⏎POWER = 3⏎vu = 1 << POWER⏎print('now; set vu')⏎vuset('vu', vu) ~ {users: [8]}
        dbset db maria⏎foreach i {1 2} {exec ./restart; vurun; exec cp log log$i} ~ {trials: 2, target/reload: null}
        dbset('db', 'pg')⏎for i in [1, 2]:⏎  buildschema()⏎  vurun()⏎  deleteschema() ~ {trials: 2, target/reload: true}
        """)
    void aHammerdbScriptGivesWhatItRuns(String text, String expected) throws IOException {
        assertImports(expected, shell(text));
    }

    @Test
    void aShellFileThatFeedsHammerdbIsStillToldApart() throws IOException {
        assertRefused("is a shell script", shell("./hammerdbcli <<end⏎dbset db maria⏎end"));
    }
}
