package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.LoginFailure;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Locale;
import javax.net.ssl.SSLException;

/** Turns a failure to connect into its cause and its fix. */
final class MariadbErrors {
    private MariadbErrors() {}

    static DbdynoException explain(MariadbDatabase database, SQLException error) {
        LoginFailure failure = new LoginFailure(database, error, "\\(conn=-?\\d+\\) ");
        String account = "The account '" + database.user() + "'";
        return switch (error.getErrorCode()) {
            case 1045, 1698 -> failure.refused(tlsAdvice(database.url()));
            case 1044 ->
                failure.because(account + " may not use or create the database " + database.describe()
                        + ".\nCheck the name, or have an administrator run: GRANT ALL ON "
                        + database.engine().quote(database.name()) + ".* TO the account.");
            case 1049 -> failure.noDatabase();
            case 1102, 1059 ->
                new BadInputException(
                        "'" + database.name() + "' cannot be the name of a database.\nChange the name in the URL.",
                        error);
            case 1040 ->
                failure.ofServer("takes no more connections (max_connections).\nRaise it, or close other connections.");
            case 1203, 1226 ->
                failure.because(account + " has reached a limit: " + failure.said()
                        + "\nRaise the limit, or close the account's other connections.");
            case 3159 ->
                failure.ofServer("demands TLS (require_secure_transport).\nAdd sslMode=verify-full to the URL.");
            default -> transport(failure);
        };
    }

    private static String tlsAdvice(MariadbUrl url) {
        if (url.socket().isPresent()) {
            return "";
        }
        if ("disable".equalsIgnoreCase(url.withDefaults().get("sslMode"))) {
            return " If the account requires TLS, add sslMode=verify-full to the URL.";
        }
        return url.options().containsKey("sslCert")
                ? ""
                : " If the account requires a certificate, add sslCert=FILE and sslKey=FILE to the URL.";
    }

    private static DbdynoException transport(LoginFailure failure) {
        String said = failure.said().toLowerCase(Locale.ROOT);
        if (failure.isCausedBy(IllegalArgumentException.class) || said.startsWith("error parsing url")) {
            return failure.badUrl();
        }
        if (said.contains("rsa public key")) {
            return failure.because(
                    "The account at " + failure.server()
                            + " uses caching_sha2_password, which needs TLS or the server's public key.\n"
                            + "Use sslMode=verify-ca with serverSslCert=FILE, or name a copy of the server's public_key.pem with serverRsaPublicKeyFile=FILE. On a network that you trust, add allowPublicKeyRetrieval=true to the URL.");
        }
        if (said.contains("ssl not enabled") || said.contains("tls not enabled")) {
            return failure.noTls("sslMode=disable");
        }
        if (failure.isCausedBy(SSLException.class) || said.contains("certificate") || said.contains("ssl")) {
            return failure.tlsFailed("serverSslCert", "sslMode=trust");
        }
        return failure.otherwise(failure.isCausedBy(IOException.class), "a server");
    }
}
