package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.LoginRefusedException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Turns a failure to connect or to query into its cause and its fix. */
final class PostgresErrors {
    private PostgresErrors() {}

    /** The SQLSTATE, or empty text. */
    static String state(SQLException error) {
        return Objects.requireNonNullElse(error.getSQLState(), "");
    }

    static DbdynoException explain(PostgresDatabase database, SQLException error) {
        String server = database.url().server();
        String said = words(error);
        if (Pooler.isFull(error)) {
            return new BadInputException(
                    "The connection pooler at " + server + " serves no more clients: " + said + ".\n" + Pooler.ENLARGE
                            + ", see that the server behind it is up, or connect to the server itself.",
                    error);
        }
        if (said.matches("unsupported startup parameter.*|no such database.*")) {
            return new BadInputException(
                    "The connection pooler at " + server + " refused the login: " + said
                            + ".\nName one of its pools in the URL, and set options and currentSchema with ALTER ROLE"
                            + " instead. Or connect to the server itself.",
                    error);
        }
        return switch (state(error)) {
            case "28P01" -> refused(database, error);
            case "28000" ->
                new DbdynoException(
                        "The server at " + server + " does not admit '" + database.user() + "': " + said
                                + "\nCheck --db-user and the server's pg_hba.conf. If that requires TLS, add"
                                + " sslmode=verify-full to the URL, and for a certificate sslcert=FILE and sslkey=FILE.",
                        error);
            case "42501" ->
                new DbdynoException(
                        "The account '" + database.user() + "' lacks a privilege for " + database.describe() + ": "
                                + said + "\nCheck the name, or have an administrator make the account that database's"
                                + " owner: CREATE DATABASE " + database.engine().quote(database.name()) + " OWNER "
                                + database.engine().quote(database.user()),
                        error);
            case "3D000" ->
                new DbdynoException(
                        "There is no database " + database.describe()
                                + ".\nCheck the name in the URL. The load and run commands create a missing database.",
                        error);
            case "53300" ->
                new DbdynoException(
                        "The server at " + server + " takes no more connections: " + said
                                + "\nRaise max_connections or the CONNECTION LIMIT, or close other connections.",
                        error);
            case "57P03" ->
                new DbdynoException(
                        "The server at " + server + " is not ready: " + said + "\nWait, and run again.", error);
            default ->
                said.matches("(?s)The server requested .* no password.*|.*password is an empty string.*")
                        ? refused(database, error)
                        : transport(database.url(), error);
        };
    }

    private static DbdynoException refused(PostgresDatabase database, SQLException error) {
        String account = "'" + database.user() + "' at " + database.url().server();
        return new LoginRefusedException(
                account,
                "The server refused the login of " + account
                        + (database.hasPassword() ? " with the password given.\n" : " without a password.\n")
                        + "Check --db-user, and give the password in BENCH_DB_PASSWORD or with --db-password-file.",
                error);
    }

    private static DbdynoException transport(PostgresUrl url, SQLException error) {
        String server = url.server();
        String said = words(error);
        List<Throwable> causes = Stream.<Throwable>iterate(error, Objects::nonNull, Throwable::getCause)
                .toList();
        if (said.matches("Invalid \\w+ value.*|.* parameter value must be .*")) {
            return new BadInputException(
                    "The driver refused the URL: " + said + "\nCorrect that part of the URL.", error);
        }
        if (state(error).equals("22023") && said.contains("TimeZone")) {
            return new DbdynoException(
                    "The server at " + server + " does not know this JVM's time zone: " + said
                            + "\nStart Java with -Duser.timezone=UTC.",
                    error);
        }
        if (said.contains("does not support SSL")) {
            return new DbdynoException(
                    "The server at " + server + " does not offer TLS, which "
                            + (url.namesTlsMode() ? "the URL asks for" : "is required beyond this machine")
                            + ".\nTurn TLS on in the server, or put sslmode=disable in the URL to connect in clear text.",
                    error);
        }
        if (causes.stream().anyMatch(SSLException.class::isInstance)
                || said.matches(".*(SSL|certificate|could not be verified).*")) {
            return new DbdynoException(
                    "TLS to " + server + " failed: " + said + "\nName the CA's certificate with sslrootcert=FILE in"
                            + " the URL, or put sslmode=require there to encrypt without checking the server.",
                    error);
        }
        if (causes.stream().anyMatch(UnknownHostException.class::isInstance)) {
            return new DbdynoException("The host of " + server + " is unknown.\nCheck its name in the URL.", error);
        }
        if (state(error).startsWith("08")) {
            return new DbdynoException(
                    "Cannot reach a PostgreSQL server at " + server + ": " + words(causes.get(causes.size() - 1))
                            + "\nCheck that the server is running, and that the URL has its address.",
                    error);
        }
        return new DbdynoException(
                "The server at " + server + " refused: " + said + "\nCheck the URL, the account and the server's log.",
                error);
    }

    private static String words(Throwable error) {
        return Objects.requireNonNullElse(error.getMessage(), error.getClass().getSimpleName())
                .replaceFirst("^(FATAL|ERROR): ", "")
                .replaceAll("\\s+", " ");
    }
}
