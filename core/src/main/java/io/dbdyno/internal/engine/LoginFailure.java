package io.dbdyno.internal.engine;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Throwables;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Objects;

/**
 * The causes of a failure to connect that all engines share, each with its fix.
 *
 * @param prefix matches what the driver puts before a message
 */
public record LoginFailure(UrlDatabase<?> database, SQLException error, String prefix) {
    /** The driver's words, on one line. */
    public String said() {
        return words(error);
    }

    public boolean isCausedBy(Class<? extends Throwable> type) {
        return Throwables.chain(error).anyMatch(type::isInstance);
    }

    public DbdynoException because(String message) {
        return new DbdynoException(message, error);
    }

    /** The finding follows "The server at HOST". */
    public DbdynoException ofServer(String finding) {
        return because("The server at " + server() + " " + finding);
    }

    public DbdynoException noDatabase() {
        return because("There is no database " + database.describe()
                + ".\nCheck the name in the URL. The load and run commands create a missing database.");
    }

    public DbdynoException refused(String moreAdvice) {
        String account = "'" + database.user() + "' at " + server();
        return new LoginRefusedException(
                account,
                "The server refused the login of " + account
                        + (database.hasPassword() ? " with the password given.\n" : " without a password.\n")
                        + "Check --db-user, and give the password in BENCH_DB_PASSWORD or with --db-password-file."
                        + moreAdvice,
                error);
    }

    public DbdynoException badUrl() {
        return new BadInputException(
                "The driver refused the URL: " + said() + "\nCorrect that part of the URL.", error);
    }

    /** The argument is the URL's option that turns TLS off. */
    public DbdynoException noTls(String off) {
        return ofServer("does not offer TLS, which "
                + (database.url().namesTlsMode() ? "the URL asks for" : "is required beyond this machine")
                + ".\nTurn TLS on in the server, or put " + off + " in the URL to connect in clear text.");
    }

    /** The arguments are the URL's options that name a CA and that trust any server. */
    public DbdynoException tlsFailed(String authority, String trusting) {
        return because("TLS to " + server() + " failed: " + said() + "\nName the CA's certificate with " + authority
                + "=FILE in the URL, or put " + trusting + " there to encrypt without checking the server.");
    }

    /** For a cause that the engine has not told apart. {@code sought} is such as "a server". */
    public DbdynoException otherwise(boolean unreachable, String sought) {
        if (isCausedBy(UnknownHostException.class)) {
            return because("The host of " + server() + " is unknown.\nCheck its name in the URL.");
        }
        return unreachable
                ? because("Cannot reach " + sought + " at " + server() + ": "
                        + words(Throwables.chain(error).reduce(error, (outer, inner) -> inner))
                        + "\nCheck that the server is running, and that the URL has its address.")
                : ofServer("refused: " + said() + "\nCheck the URL, the account and the server's log.");
    }

    public String server() {
        return database.url().server();
    }

    private String words(Throwable cause) {
        return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName())
                .replaceFirst("^" + prefix, "")
                .replaceAll("\\s+", " ");
    }
}
