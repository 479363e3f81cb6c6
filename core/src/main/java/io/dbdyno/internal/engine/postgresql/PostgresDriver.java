package io.dbdyno.internal.engine.postgresql;

import static java.util.Objects.requireNonNull;

import io.dbdyno.DbdynoException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.postgresql.PGProperty;

/** pgJDBC, which the libraries do not bring with them. */
public final class PostgresDriver {
    private PostgresDriver() {}

    /** Refuses unless the driver is on the class path. */
    public static void require() {
        if (PostgresDriver.class.getResource("/org/postgresql/Driver.class") == null) {
            throw new DbdynoException(
                    "PostgreSQL's JDBC driver is not on the class path.\nAdd the dependency org.postgresql:postgresql.");
        }
    }

    static boolean hasOption(String name) {
        require();
        for (PGProperty option : PGProperty.values()) {
            if (option.getName().equalsIgnoreCase(name)) {
                return true;
            }
        }
        return false;
    }

    static Connection connect(String url, Map<String, String> options) throws SQLException {
        require();
        Properties properties = new Properties();
        properties.putAll(options);
        return requireNonNull(new org.postgresql.Driver().connect(url, properties));
    }
}
