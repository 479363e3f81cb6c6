package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.LoginRefusedException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Turns a failure to connect into its cause and its fix. */
final class LoginErrors {
    private LoginErrors() {}

    static DbdynoException explain(MariadbDatabase database, SQLException error) {
        String server = database.url().server();
        String user = "'" + database.user() + "'";
        return switch (error.getErrorCode()) {
            case 1045, 1698 -> refused(database, error);
            case 1044 ->
                new DbdynoException(
                        "The account " + user + " may not use or create the database " + database.describe()
                                + ".\nCheck the name, or have an administrator run: GRANT ALL ON "
                                + database.engine().quote(database.name()) + ".* TO the account.",
                        error);
            case 1049 ->
                new DbdynoException(
                        "There is no database " + database.describe()
                                + ".\nCheck the name in the URL. The load and run commands create a missing database.",
                        error);
            case 1102, 1059 ->
                new BadInputException(
                        "'" + database.name() + "' cannot be the name of a database.\nChange the name in the URL.",
                        error);
            case 1040 ->
                new DbdynoException(
                        "The server at " + server + " takes no more connections (max_connections).\n"
                                + "Raise it, or close other connections.",
                        error);
            case 1203, 1226 ->
                new DbdynoException(
                        "The account " + user + " has reached a limit: " + words(error)
                                + "\nRaise the limit, or close the account's other connections.",
                        error);
            case 3159 ->
                new DbdynoException(
                        "The server at " + server + " demands TLS (require_secure_transport).\n"
                                + "Add sslMode=verify-full to the URL.",
                        error);
            default -> transport(database.url(), error);
        };
    }

    private static DbdynoException refused(MariadbDatabase database, SQLException error) {
        MariadbUrl url = database.url();
        String account = "'" + database.user() + "' at " + url.server();
        boolean plain = url.socket().isEmpty()
                && "disable".equalsIgnoreCase(url.withDefaults().get("sslMode"));
        return new LoginRefusedException(
                account,
                "The server refused the login of " + account
                        + (database.hasPassword() ? " with the password given.\n" : " without a password.\n")
                        + "Check --db-user, and give the password in BENCH_DB_PASSWORD or with --db-password-file."
                        + (plain
                                ? " If the account requires TLS, add sslMode=verify-full to the URL."
                                : url.socket().isEmpty() && !url.options().containsKey("sslCert")
                                        ? " If the account requires a certificate, add sslCert=FILE and sslKey=FILE to the URL."
                                        : ""),
                error);
    }

    private static DbdynoException transport(MariadbUrl url, SQLException error) {
        String server = url.server();
        String said = words(error);
        String lower = said.toLowerCase(Locale.ROOT);
        if (causedBy(error, IllegalArgumentException.class) || lower.startsWith("error parsing url")) {
            return new BadInputException(
                    "The driver refused the URL: " + said + "\nCorrect that part of the URL.", error);
        }
        if (lower.contains("rsa public key")) {
            return new DbdynoException(
                    "The account at " + server
                            + " uses caching_sha2_password, which needs TLS or the server's public key.\n"
                            + "Use sslMode=verify-ca with serverSslCert=FILE, or name a copy of the server's public_key.pem with serverRsaPublicKeyFile=FILE. On a network that you trust, add allowPublicKeyRetrieval=true to the URL.",
                    error);
        }
        if (lower.contains("ssl not enabled") || lower.contains("tls not enabled")) {
            return new DbdynoException(
                    "The server at " + server + " does not offer TLS, which "
                            + (url.namesTlsMode() ? "the URL asks for" : "is required beyond this machine")
                            + ".\nTurn TLS on in the server, or put sslMode=disable in the URL to connect in clear text.",
                    error);
        }
        if (causedBy(error, SSLException.class) || lower.contains("certificate") || lower.contains("ssl")) {
            return new DbdynoException(
                    "TLS to " + server + " failed: " + said + "\nName the CA's certificate with serverSslCert=FILE in"
                            + " the URL, or put sslMode=trust there to encrypt without checking the server.",
                    error);
        }
        if (causedBy(error, UnknownHostException.class)) {
            return new DbdynoException("The host of " + server + " is unknown.\nCheck its name in the URL.", error);
        }
        if (causedBy(error, IOException.class)) {
            return new DbdynoException(
                    "Cannot reach a server at " + server + ": " + words(root(error))
                            + "\nCheck that the server is running, and that the URL has its address.",
                    error);
        }
        return new DbdynoException(
                "The server at " + server + " refused: " + said + "\nCheck the URL, the account and the server's log.",
                error);
    }

    private static boolean causedBy(Throwable error, Class<? extends Throwable> type) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause).anyMatch(type::isInstance);
    }

    private static Throwable root(Throwable error) {
        Throwable cause = error.getCause();
        return cause == null ? error : root(cause);
    }

    private static String words(Throwable error) {
        return Objects.requireNonNullElse(error.getMessage(), error.getClass().getSimpleName())
                .replaceFirst("^\\(conn=-?\\d+\\) ", "")
                .replaceAll("\\s+", " ");
    }
}
