package io.dbdyno.internal.target.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.run.Passwords;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcUrlsTest {
    private static final String PREFIX = "jdbc:mariadb://";

    private final Passwords passwords = new Passwords();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    h/db?password=s3                              | h/db                      | s3
                    h/db?user=u&PassWord=s3&sslMode=trust         | h/db?user=u&sslMode=trust | s3
                    h/db?password=s3&user=u                       | h/db?user=u               | s3
                    h/db?password=a$b@c#d&e%f;g {h}&user=u        | h/db?user=u               | a$b@c#d&e%f;g {h}
                    h/db?user=me@corp&password=x=y?z              | h/db?user=me@corp         | x=y?z
                    h/db;password=s3                              | h/db                      | s3
                    u:s3@h:3307/db                                | h:3307/db?user=u          | s3
                    u:s%403+@[::1]/db?sslMode=trust               | [::1]/db?sslMode=trust&user=u | s@3+
                    u:a$b@c#d&e%f;g {h}@h/db                      | h/db?user=u               | a$b@c#d&e%f;g {h}
                    u:a/b?c@h/db                                  | h/db?user=u               | a/b?c
                    u:12/34@h/db                                  | h/db?user=u               | 12/34
                    """)
    void movesThePasswordOutOfTheUrl(String typed, String stripped, String password) {
        assertThat(JdbcUrls.withoutSecrets(PREFIX + typed, passwords)).isEqualTo(PREFIX + stripped);
        assertThat(passwords.forUrl(PREFIX + stripped)).contains(password);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "h/db",
                "h:1,i:2/my-db?user=me@corp",
                "localhost/db?localSocket=/run/a@b/s.sock",
                "h/password",
                "h/db?disconnectOnExpiredPasswords=false"
            })
    void leavesAUrlWithoutSecretsAsItIs(String typed) {
        assertThat(JdbcUrls.withoutSecrets(PREFIX + typed, passwords)).isEqualTo(PREFIX + typed);
        assertThat(passwords.forUrl(PREFIX + typed)).isEmpty();
    }

    @Test
    void keyStorePasswordsStillReachTheDriver() {
        Context context = Context.silent();
        String url = JdbcUrls.withoutSecrets(
                PREFIX + "h/db?keyStorePassword=one&keyStore=k.p12&keyPassword=two", context.passwords());

        assertThat(url).isEqualTo(PREFIX + "h/db?keyStore=k.p12");
        assertThat(Login.endpoint(Settings.EMPTY.with(JdbcKeys.URL, url), context)
                        .secrets())
                .isEqualTo(Map.of("keyStorePassword", "one", "keyPassword", "two"));
    }
}
