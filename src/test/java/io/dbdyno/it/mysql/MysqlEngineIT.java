package io.dbdyno.it.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.it.support.TestMysql;
import io.dbdyno.it.support.TestServer;
import org.junit.jupiter.api.Test;

class MysqlEngineIT {
    private final TestServer server = TestMysql.shared();
    private final String name = server.newDatabase();

    @Test
    void eitherSchemeLeadsToTheEngineThatAnswers() {
        TestServer mariadb = TestServer.shared();

        assertThat(open(server.url(name), server.user(), server.password())
                        .engine()
                        .name())
                .isEqualTo("mysql");
        assertThat(open(TestMysql.url(mariadb, mariadb.newDatabase()), mariadb.user(), mariadb.password())
                        .engine()
                        .name())
                .isEqualTo("mariadb");
    }

    private static Database open(String url, String user, String password) {
        return Engine.of(url).open(new Endpoint(url, user, password), false);
    }
}
