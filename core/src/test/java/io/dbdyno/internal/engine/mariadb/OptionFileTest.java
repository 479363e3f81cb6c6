package io.dbdyno.internal.engine.mariadb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.OptionFile;
import io.dbdyno.internal.engine.OptionReader;
import io.dbdyno.internal.plan.DefaultsFile;
import io.dbdyno.internal.plan.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a=1|1: an option comes before any group",
                "#\\n[mysqld|2: a group's name has no closing bracket",
                "[mysqld]\\n\\npassword hunter2|3: this is not an option",
                "!include my.cnf|1: includes go more than 10 deep",
                "!include absent.cnf|1: cannot read",
                "!includedir absent|1: cannot list"
            })
    void anErrorNamesFileAndLineButQuotesNothing(String text, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("my.cnf"), text.replace("\\n", "\n"));
        assertThatThrownBy(() -> OptionReader.of("mariadb").read(file, OptionFile.text(file)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(file + ":" + message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void noSecretIsKept() throws IOException {
        Path file = Files.writeString(folder.resolve("my.cnf"), """
                [client]
                password=hunter2
                [galera]
                loose-wsrep-sst-auth=sst:hunter2
                report_pass=hunter2
                hashicorp-key-management-token=hunter2
                file_key_management_filekey=hunter2
                secure_auth=1
                """);
        assertThat(OptionReader.of("mariadb").read(file, OptionFile.text(file)).toString())
                .doesNotContain("hunter2")
                .contains("secure_auth, value=1");
    }

    @Test
    void theLastSpellingWinsAndOnlyThisVersionsGroupCounts() throws IOException {
        Path file = Files.writeString(
                folder.resolve("my.cnf"), "[mariadb-10.11]\na=1\n[mysqld]\nb=1\nskip-b\n[mysqld-10.1]\na=2\n");
        assertThat(OptionReader.of("mariadb")
                        .options(OptionReader.of("mariadb").read(file, OptionFile.text(file)), Optional.of("10.11.6"))
                        .values())
                .isEqualTo(Map.of("a", List.of("1"), "skip_b", List.of("")));
        assertThatThrownBy(() -> DefaultsFile.apply(
                        file,
                        OptionFile.text(file),
                        Profile.EMPTY,
                        Set.of("mariadb"),
                        engine -> Set.of(Optional.of("10.11.6"), Optional.of("11.4.5"))))
                .hasMessageContaining("my.cnf:2: [mariadb-10.11] is for one version");
    }
}
