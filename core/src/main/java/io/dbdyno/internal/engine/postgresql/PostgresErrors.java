package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.LoginFailure;
import java.sql.SQLException;
import java.util.Objects;
import javax.net.ssl.SSLException;

/** Turns a failure to connect or to query into its cause and its fix. */
final class PostgresErrors {
    private PostgresErrors() {}

    /** The SQLSTATE, or empty text. */
    static String state(SQLException error) {
        return Objects.requireNonNullElse(error.getSQLState(), "");
    }

    static DbdynoException explain(PostgresDatabase database, SQLException error) {
        LoginFailure failure = new LoginFailure(database, error, "(FATAL|ERROR): ");
        String said = failure.said();
        String pooler = "The connection pooler at " + failure.server();
        if (Pooler.isFull(error)) {
            return new BadInputException(
                    pooler + " serves no more clients: " + said + ".\n" + Pooler.ENLARGE
                            + ", see that the server behind it is up, or connect to the server itself.",
                    error);
        }
        if (said.matches("unsupported startup parameter.*|no such database.*")) {
            return new BadInputException(
                    pooler + " refused the login: " + said
                            + ".\nName one of its pools in the URL, and set options and currentSchema with ALTER ROLE"
                            + " instead. Or connect to the server itself.",
                    error);
        }
        return switch (state(error)) {
            case "28P01" -> failure.refused("");
            case "28000" ->
                failure.ofServer("does not admit '" + database.user() + "': " + said
                        + "\nCheck --db-user and the server's pg_hba.conf. If that requires TLS, add"
                        + " sslmode=verify-full to the URL, and for a certificate sslcert=FILE and sslkey=FILE.");
            case "42501" ->
                failure.because("The account '" + database.user() + "' lacks a privilege for " + database.describe()
                        + ": " + said + "\nCheck the name, or have an administrator make the account that database's"
                        + " owner: CREATE DATABASE " + database.engine().quote(database.name()) + " OWNER "
                        + database.engine().quote(database.user()));
            case "3D000" -> failure.noDatabase();
            case "53300" ->
                failure.ofServer("takes no more connections: " + said
                        + "\nRaise max_connections or the CONNECTION LIMIT, or close other connections.");
            case "57P03" -> failure.ofServer("is not ready: " + said + "\nWait, and run again.");
            default -> transport(failure, state(error), said);
        };
    }

    private static DbdynoException transport(LoginFailure failure, String state, String said) {
        if (said.matches("(?s)The server requested .* no password.*|.*password is an empty string.*")) {
            return failure.refused("");
        }
        if (said.matches("Invalid \\w+ value.*|.* parameter value must be .*")) {
            return failure.badUrl();
        }
        if (state.equals("22023") && said.contains("TimeZone")) {
            return failure.ofServer(
                    "does not know this JVM's time zone: " + said + "\nStart Java with -Duser.timezone=UTC.");
        }
        if (said.contains("does not support SSL")) {
            return failure.noTls("sslmode=disable");
        }
        if (failure.isCausedBy(SSLException.class) || said.matches(".*(SSL|certificate|could not be verified).*")) {
            return failure.tlsFailed("sslrootcert", "sslmode=require");
        }
        return failure.otherwise(state.startsWith("08"), "a PostgreSQL server");
    }
}
