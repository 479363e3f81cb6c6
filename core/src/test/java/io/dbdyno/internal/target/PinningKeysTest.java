package io.dbdyno.internal.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profile;
import io.dbdyno.internal.plan.Profiles;
import io.dbdyno.internal.trial.cpu.CpuList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PinningKeysTest {
    @TempDir
    Path folder;

    @Test
    void cpuListsHaveOneStoredForm() {
        assertThat(CpuList.parse("8,2,0-1,3")).hasToString("0-3,8");
        assertThatThrownBy(() -> CpuList.parse("3-1")).hasMessageContaining("0-3,8");
    }

    @Test
    void aCpuThatIsNotHereIsBadInput() {
        assertThatThrownBy(
                        () -> Planner.plan(Profile.EMPTY.set("target.server-cpus", "0,9999", "--set"), new Passwords()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("target.server-cpus");
    }

    @Test
    void variedWrappersStayWordsInTheStoredProfile() throws IOException {
        Path file = Files.writeString(folder.resolve("p.yaml"), """
                users: 1
                vary: {target.wrapper: [none, "numactl -l", [time, -o, "it's $HOME; x"]]}
                """);
        Files.writeString(
                file,
                Planner.plan(Profiles.load(file.toString()), new Passwords()).yaml());
        assertThat(Planner.plan(Profiles.load(file.toString()), new Passwords()).variants())
                .map(variant -> variant.settings().get(PinningKeys.WRAPPER))
                .containsExactly(List.of(), List.of("numactl", "-l"), List.of("time", "-o", "it's $HOME; x"));
    }
}
