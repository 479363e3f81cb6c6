package io.dbdyno.internal.engine.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrantsTest {
    private static final List<String> WANTED = List.of("SELECT", "CREATE", "DROP");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    GRANT ALL PRIVILEGES ON *.* TO `u`@`%` WITH GRANT OPTION  | ''
                    GRANT ALL PRIVILEGES ON `my\\_db`.* TO `u`@`%`            | ''
                    GRANT ALL PRIVILEGES ON `my%`.* TO `a_role`               | ''
                    GRANT ALL PRIVILEGES ON "my_db".* TO "u"@"%"              | ''
                    GRANT SELECT, CREATE ROUTINE ON `my_db`.* TO `u`@`%`      | CREATE DROP
                    GRANT ALL PRIVILEGES ON `my\\_db2`.* TO `u`@`%`           | SELECT CREATE DROP
                    GRANT ALL PRIVILEGES ON `my_db`.`a` TO `u`@`%`            | SELECT CREATE DROP
                    GRANT `a_role` TO `u`@`%`                                 | SELECT CREATE DROP
                    """)
    void namesWhatIsMissingOnTheTables(String grant, String missing) {
        assertThat(String.join(" ", new Grants(List.of(grant), "my_db").missing(WANTED, List.of("a", "b"))))
                .isEqualTo(missing);
    }

    @Test
    void grantsOnEachTableAddUp() {
        List<String> lines = List.of(
                "GRANT SELECT, DROP ON `db`.`a` TO `u`@`%`",
                "GRANT SELECT (`x`, `y`) ON `db`.`b` TO `u`@`%`", "GRANT CREATE ON `db`.* TO `u`@`%`");

        assertThat(new Grants(lines, "db").missing(WANTED, List.of("a", "b"))).containsExactly("DROP");
    }
}
