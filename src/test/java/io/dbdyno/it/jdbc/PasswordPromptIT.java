package io.dbdyno.it.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.context.Consent;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.target.jdbc.JdbcData;
import io.dbdyno.internal.target.jdbc.JdbcKeys;
import io.dbdyno.it.support.TestServer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PasswordPromptIT {
    @Test
    void asksOnlyAfterTheServerRefusesALoginWithoutAPassword() throws Exception {
        List<String> asked = new ArrayList<>();
        Passwords passwords = new Passwords(who -> {
            asked.add(who);
            return Optional.of(Account.PASSWORD);
        });
        Context context = new Context(event -> {}, Consent.GIVEN, passwords, Map.of(), Clock.systemUTC(), false);
        try (Account account = Account.create(TestServer.shared(), "ALL")) {
            account.open();
            Settings settings = Settings.EMPTY.with(JdbcKeys.URL, account.url()).with(JdbcKeys.USER, account.user());

            assertThat(JdbcData.clean(settings, context)).isEmpty();
            assertThat(asked).singleElement().asString().contains(account.user());

            account.execute("ALTER USER " + account.user() + " IDENTIFIED BY ''");
            assertThat(JdbcData.clean(settings, context)).isEmpty();
            assertThat(asked).hasSize(1);
        }
    }
}
