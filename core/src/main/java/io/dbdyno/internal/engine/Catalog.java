package io.dbdyno.internal.engine;

import java.sql.SQLException;
import java.util.List;

/** What one database holds and what the account may do there, seen through one connection that stays the caller's. */
public interface Catalog {
    enum Kind {
        TABLE,
        /** A view, a sequence or the like: not a table, but it takes a table's name. */
        VIEW,
        PROCEDURE
    }

    /** What is about to be done with a workload's objects. */
    enum Access {
        READ,
        RUN,
        LOAD,
        REMOVE
    }

    /**
     * A stored object.
     *
     * @param name in lower case wherever the server ignores case
     * @param bytes the server's estimate of its size on disk
     */
    record Entry(Kind kind, String name, String comment, long bytes) {}

    /** A table's visible columns and its keys, in lower case. */
    record Shape(List<String> columns, List<String> primaryKey, List<List<String>> indexes) {}

    List<Entry> entries() throws SQLException;

    Shape shape(String table) throws SQLException;

    /** The indexes, triggers, rules and partitions of this database's tables. */
    List<Dependent> parts() throws SQLException;

    /** The other objects, in any database that the account can see, that depend on these tables. It may give more. */
    List<Dependent> dependents(List<String> tables) throws SQLException;

    /** The tables apart from these, and the code that leads to them. */
    Reach reach(List<String> own) throws SQLException;

    /** For the statements that are sent on this catalog's connection, which is one to the given database. */
    SetUpGuard guard(ServerDatabase database, List<String> own) throws SQLException;

    void comment(Entry entry, String comment) throws SQLException;

    void drop(Entry entry) throws SQLException;

    /** Brings the statistics that the optimiser has of a table up to date. */
    void analyse(String table) throws SQLException;

    /** Refuses, naming each missing privilege, unless the account may do this to these objects. */
    void requireAccess(Access access, List<String> tables, List<String> procedures) throws SQLException;
}
