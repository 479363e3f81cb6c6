package io.dbdyno.it.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.engine.BulkLoad;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.workload.SqlScript;
import io.dbdyno.it.support.TestServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;

/** A new database on a test server, and the events of what is done to it. */
final class Scratch implements AutoCloseable {
    private final TestServer server;
    private final ServerDatabase database;
    private final List<Event> events = new CopyOnWriteArrayList<>();

    Scratch(TestServer server, String urlOptions) {
        this.server = server;
        String url = server.url(server.newDatabase()) + urlOptions;
        this.database = Engine.of(url).open(new Endpoint(url, server.user(), server.password()), false);
    }

    Scratch() {
        this(TestServer.shared(), "");
    }

    ServerDatabase database() {
        return database;
    }

    Context context() {
        return Context.silent().withEvents(events::add);
    }

    BulkLoad bulkLoad() throws SQLException {
        return database.engine().bulkLoad(database, context());
    }

    <T extends Event> List<T> events(Class<T> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = database.connect()) {
            SqlScript.parse(sql).run(connection);
        }
    }

    /** Each row's values, with a space between them. */
    List<String> rows(String query) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    String row(String query) throws SQLException {
        List<String> rows = rows(query);
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    @Override
    public void close() {
        server.execute("DROP DATABASE " + database.name());
    }
}
