package io.dbdyno.internal.target.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.context.Consent;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.key.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginTest {
    private static final Settings PLAIN = Settings.EMPTY.with(JdbcKeys.URL, "jdbc:mariadb://h/db");
    private static final Settings IN_URL = PLAIN.with(JdbcKeys.URL, "jdbc:mariadb://h/db?password=from-url");

    private final Context context = new Context(
            event -> {},
            Consent.GIVEN,
            new Passwords(),
            Map.of("BENCH_DB_PASSWORD", "from-default", "OTHER", "from-other"),
            Clock.systemUTC(),
            false);

    @Test
    void theFileOutranksTheUrlWhichOutranksTheVariable(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("password"), "\uFEFF from file \r\nsecond line\n");

        assertThat(password(PLAIN)).isEqualTo("from-default");
        assertThat(password(PLAIN.with(JdbcKeys.PASSWORD_ENV, "OTHER"))).isEqualTo("from-other");
        assertThat(password(IN_URL)).isEqualTo("from-url");
        assertThat(password(IN_URL.with(JdbcKeys.PASSWORD_FILE, file))).isEqualTo(" from file ");
        assertThat(context.passwords().redact("from-default, from-url, from file "))
                .isEqualTo("***, ***,***");
    }

    @Test
    void aMissingPasswordFileIsBadInput(@TempDir Path folder) {
        assertThatThrownBy(() -> password(PLAIN.with(JdbcKeys.PASSWORD_FILE, folder.resolve("absent"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("absent cannot be read");
    }

    private @Nullable String password(Settings settings) {
        return Login.endpoint(settings, context).password();
    }
}
