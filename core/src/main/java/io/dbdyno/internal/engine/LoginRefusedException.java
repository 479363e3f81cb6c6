package io.dbdyno.internal.engine;

import io.dbdyno.DbdynoException;

/** The server was reached, and did not accept the account or its password. */
public final class LoginRefusedException extends DbdynoException {
    private static final long serialVersionUID = 1;

    private final String account;

    public LoginRefusedException(String account, String message, Throwable cause) {
        super(message, cause);
        this.account = account;
    }

    /** The user and the server, for a prompt. */
    public String account() {
        return account;
    }
}
