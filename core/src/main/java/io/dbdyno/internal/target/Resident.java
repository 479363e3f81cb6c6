package io.dbdyno.internal.target;

import io.dbdyno.internal.engine.DatabaseSource;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.profile.Key;
import javax.sql.DataSource;

/** A database that is up between experiments, at one URL and with one account. */
public interface Resident extends AutoCloseable {
    /** Holds a managed one, in the variants that run on it. */
    Key<String> KEY = Key.text("target.running", "a server that a program has started; only a program can set it");

    /** Such as {@code embedded MariaDB 11.4.5}. */
    String description();

    Endpoint endpoint();

    default DataSource dataSource() {
        return new DatabaseSource(Engine.of(endpoint().url()).open(endpoint(), false));
    }

    /** Whether its kind of target takes it through {@link #KEY}, and resets it. */
    boolean isManaged();

    /** What {@link #KEY} holds: itself, unless it only describes another. */
    default Resident running() {
        return this;
    }

    @Override
    void close();
}
