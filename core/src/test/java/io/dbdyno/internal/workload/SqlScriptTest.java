package io.dbdyno.internal.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SqlScriptTest {
    @Test
    void statementsEndWithTheLineThatEndsInTheDelimiter() {
        SqlScript script = SqlScript.parse("""
                -- a comment;
                SELECT ';',
                  2;

                DELIMITER //
                CREATE PROCEDURE p() BEGIN
                  SELECT 1;
                END//
                DELIMITER ;
                SELECT 3
                """);
        assertThat(script.statements())
                .containsExactly("SELECT ';',\n  2", "CREATE PROCEDURE p() BEGIN\n  SELECT 1;\nEND", "SELECT 3");
    }

    @Test
    void aValueNeitherEndsAStatementNorIsSubstitutedAgain() {
        SqlScript script = SqlScript.parse("SELECT ${a};").with(Map.of("a", SqlScript.literal("it's $1;\n${a}")));
        assertThat(script.single()).isEqualTo("SELECT 'it''s $1;\n${a}'");
    }

    @Test
    void aMissingValueIsNamed() {
        assertThatThrownBy(() -> SqlScript.parse("SELECT ${a}").with(Map.of())).hasMessageContaining("${a}");
    }
}
