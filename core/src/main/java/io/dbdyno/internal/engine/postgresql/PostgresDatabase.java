package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.ClientIdentity;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.Room;
import io.dbdyno.internal.engine.UrlDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A database on a PostgreSQL server. */
public final class PostgresDatabase extends UrlDatabase<PostgresUrl> {
    private final Pooler pooler = new Pooler();

    public PostgresDatabase(Endpoint endpoint) {
        super(new PostgresEngine(), endpoint, PostgresUrl.parse(endpoint.url()));
    }

    @Override
    public DbdynoException explain(SQLException error) {
        return PostgresErrors.explain(this, error);
    }

    /** A connection to any database of the same server: a session cannot change its own. */
    public Connection connectTo(String database) throws SQLException {
        return settled(open(database));
    }

    @Override
    public Connection connectAsItIs() throws SQLException {
        return open(name());
    }

    private Connection open(String database) throws SQLException {
        return pooler.admit(logIn(database), () -> logIn(database));
    }

    private Connection logIn(String database) throws SQLException {
        Map<String, String> options = driverOptions();
        presentCertificate(options);
        try {
            return PostgresDriver.connect(url().address(database), options);
        } catch (SQLException e) {
            throw Pooler.translate(e);
        }
    }

    @Override
    public boolean isPool() {
        return pooler.found();
    }

    /** Behind a pooler the server's limit says nothing, as the pool's idle sessions count against it. */
    @Override
    public void requireConnections(int users, int connections) {
        if (!isPool()) {
            super.requireConnections(users, connections);
            return;
        }
        long missing = connections - roomFor(connections, 0).connections();
        if (missing > 0) {
            throw new BadInputException((users == 1 ? "1 user needs " : users + " users need ") + (connections + 2)
                    + " connections, but the connection pooler at " + url().server() + " serves only "
                    + (connections + 2 - missing) + " at once.\n" + Pooler.ENLARGE + ", "
                    + (connections == users && users > missing ? "run with --users " + (users - missing) + ", " : "")
                    + "or connect to the server itself.");
        }
    }

    @Override
    public Room roomFor(int wanted, int statementsEach) {
        if (!isPool()) {
            return super.roomFor(wanted, statementsEach);
        }
        List<Connection> held = new ArrayList<>();
        try {
            // One more watches the trial. The lock's is already taken.
            while (held.size() <= wanted) {
                held.add(connectAsItIs());
            }
        } catch (SQLException e) {
            if (!PostgresErrors.state(e).equals(Pooler.FULL)) {
                throw explain(e);
            }
        } finally {
            held.forEach(Queries::closeQuietly);
        }
        return new Room(held.size() - 1L, "the connection pooler serves " + (held.size() + 1) + " connections");
    }

    @Override
    public boolean spreadsLoad() {
        return url().hosts().contains(",")
                && Boolean.parseBoolean(url().options().get("loadBalanceHosts"));
    }

    /** Of the PEM keys that psql takes, the driver reads only one form. */
    private static void presentCertificate(Map<String, String> options) {
        String certificate = options.get("sslcert");
        String key = options.getOrDefault("sslkey", certificate);
        if (certificate != null
                && key != null
                && !certificate.isEmpty()
                && !key.isEmpty()
                && ClientIdentity.isPem(key)) {
            ClientIdentity identity = ClientIdentity.of(certificate, key, options.get("sslpassword"), "sslpassword");
            options.putAll(Map.of("sslkey", identity.store().toString(), "sslpassword", identity.password()));
        }
    }

    @Override
    public boolean setsProtocol() {
        return url().options().containsKey("prepareThreshold");
    }

    @Override
    protected String chosenSettings() {
        return url().options().getOrDefault("options", "");
    }
}
