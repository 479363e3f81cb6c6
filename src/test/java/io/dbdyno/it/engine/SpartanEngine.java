package io.dbdyno.it.engine;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.UrlSyntax;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;

/** An engine with the required methods and no capability. Its URLs lead to a MariaDB server through plain JDBC. */
public final class SpartanEngine implements Engine {
    @Override
    public String name() {
        return "spartan";
    }

    @Override
    public UrlSyntax urls() {
        return new UrlSyntax(
                "jdbc:spartan://HOST:PORT/DATABASE", "a jdbc:spartan: URL", Address::of, option -> false, false);
    }

    @Override
    public ServerDatabase open(Endpoint endpoint, boolean create) {
        return new Plain(this, endpoint);
    }

    @Override
    public String quote(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }

    @Override
    public ErrorKind classify(SQLException error) {
        return String.valueOf(error.getSQLState()).startsWith("08") ? ErrorKind.CONNECTION_LOST : ErrorKind.OTHER;
    }

    private record Address(String hosts, String database, int defaultPort, Optional<String> socket)
            implements UrlSyntax.Location {
        static Address of(String url) {
            URI uri = URI.create(url.substring("jdbc:".length()));
            return new Address(uri.getAuthority(), uri.getPath().substring(1), 3306, Optional.empty());
        }
    }

    private record Plain(Engine engine, Endpoint endpoint) implements ServerDatabase {
        @Override
        public String name() {
            return Address.of(endpoint.url()).database();
        }

        @Override
        public String describe() {
            return Address.of(endpoint.url()).describe();
        }

        @Override
        public Connection connect() throws SQLException {
            return DriverManager.getConnection(
                    endpoint.url().replace("jdbc:spartan:", "jdbc:mariadb:"), endpoint.user(), endpoint.password());
        }

        @Override
        public DbdynoException explain(SQLException error) {
            return new DbdynoException(describe() + ": " + error.getMessage(), error);
        }
    }
}
