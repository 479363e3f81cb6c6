package io.dbdyno.importers.internal.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.dbdyno.BadInputException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The interpreters against values that tclsh and python3 gave, and what they do with what they may not run. */
class LanguagesTest {
    static Stream<Arguments> tclValues() {
        return table("tcl-values.txt");
    }

    static Stream<Arguments> pythonValues() {
        return table("python-values.txt");
    }

    static Stream<Arguments> table(String file) {
        return Imported.resource(file)
                .lines()
                .skip(1)
                .map(line -> line.split(" ⇒ ", 2))
                .map(row -> arguments(row[0], row[1]));
    }

    @ParameterizedTest
    @MethodSource("tclValues")
    void tclGivesWhatTclshGives(String code, String expected) {
        assertThat(Imported.tcl(code + "⏎diset tpcc maria_user <[string map {\\t →} $r]\\$")
                        .values("target.user"))
                .isEqualTo("<" + expected);
    }

    @ParameterizedTest
    @MethodSource("pythonValues")
    void pythonGivesWhatPythonGives(String code, String expected) {
        assertThat(Imported.python(code + "⏎diset('tpcc', 'maria_user', r.replace('\\t', '\\u2192') + '$')")
                        .values("target.user"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set n [exec nproc]⏎vuset vu $n",
                "set n 4; if {[file exists big]} {set n 8}⏎vuset vu $n",
                "if {[exec hostname] eq {a}} {⏎vuset vu 8 }",
                "foreach n {1 2} { if {[exec load] > 1} break⏎vurun }",
                "foreach n [exec seq 3] {⏎vurun }",
                "vurun; if {[exec load] > 1} exit⏎vurun",
                "proc f {} { if {[exec a]} {return 1}; return 2 }⏎vuset vu [f]",
                "set n 4; catch { exec which numactl; set n 8 }⏎vuset vu $n",
                "set n 4; regexp {(\\d+)} 8 all n⏎vuset vu $n",
                "set n 4; set i 0; while {[exec a]} { if {$i == 3} {set n 8}; incr i }⏎vuset vu $n",
                "switch [exec uname] { Linux {⏎diset tpcc maria_duration 1 } }",
                "set n 4; after 10 {set n 8}⏎vuset vu $n",
                "set n [expr {010 + 1}]⏎vuset vu $n",
                "vuset vu 2⏎source more.tcl",
            })
    void tclThatDependsOnTheUnknownIsRefusedWithItsLine(String code) {
        assertThatThrownBy(() -> Imported.tcl(code + "⏎vurun"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("run, line 3: ")
                .hasMessageContaining("cannot be worked out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n = int(open('n').read())⏎vuset('vu', n)",
                "import os⏎vuset('vu', os.getenv('NONE'))",
                "if os.path.exists('big'):⏎  vuset('vu', 8)",
                "l = [1, 2]; random.shuffle(l)⏎vuset('vu', l[0])",
                "l = [1]; m = {'l': l}; os.system('a') or l.append(2)⏎vuset('vu', m['l'][-1])",
                "def f():⏎  vurun()⏎threading.Thread(target=f).start()",
                "import settings⏎vuset('vu', settings.USERS)",
                "load_dotenv()⏎vuset('vu', os.getenv('NONE', '4'))",
                "try:⏎  import psutil; vuset('vu', 8)⏎except ImportError: pass",
                "for n in sys.argv[1:]:⏎  vurun()",
            })
    void pythonThatDependsOnTheUnknownIsRefusedWithItsLine(String code) {
        assertThatThrownBy(() -> Imported.python(code + "⏎vurun()"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("run, line 3: ")
                .hasMessageContaining("cannot be worked out");
    }

    @Test
    void tclRunsNothingAndPassesOverWhatOnlyReports(@TempDir Path folder) {
        Imported imported = Imported.tcl("""
        set tmp $::env(TMP)
        exec touch {%1$s/a}
        set out [open {%1$s/b} w]
        if {![file isdirectory $tmp]} { puts stderr "no $tmp"; exit 1 }
        while 1 { if {[catch {exec mariadb-admin ping}]} { after 1000 } else break }
        proc poll {} { if {[exec busy]} { after 100 poll; poll } }
        diset tpcc maria_timeprofile [exec cat wanted]
        diset tpcc maria_duration [exec cat minutes]
        diset tpcc maria_duration 3
        foreach n {2 4} {
          vuset vu $n
          if {[catch { set job [vurun] } problem]} { error $problem }
          if {[regexp {id=(.*)} $job all id]} { puts $out [jobs $id result] }
          poll
          vudestroy
        }
        """.formatted(folder));
        assertThat(imported.values("users duration")).isEqualTo("2 3m; 4 3m");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void pythonRunsNothingAndPassesOverWhatOnlyReports(@TempDir Path folder) {
        Imported imported = Imported.python("""
        import os, subprocess, sys
        def main():
            print("in " + os.getenv('TMP'), f"{datetime.now():%%H} {1!r} {2:>{3}}")
            for n in tclpy.eval('list 2 [expr 2 * 2]').split():
                subprocess.run(['touch', r'%1$s/a'], check=True)
                vuset('vu', n)
                job = tclpy.eval('vurun')
                vudestroy()
                with open(r'%1$s/b', 'w') as out:
                    out.write(job)
        try:
            os.environ['TMP'] = '/tmp'
            main()
        except Exception as e:
            sys.exit(1)
        """.formatted(folder));
        assertThat(imported.values("users")).isEqualTo("2; 4");
        assertThat(folder).isEmptyDirectory();
    }
}
