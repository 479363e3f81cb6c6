package io.dbdyno.workloads.internal.oltp;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A statement with parameters, numbered from 1. They are set in order, all of them, before each use. */
interface OltpQuery {
    OltpQuery set(int index, int value) throws SQLException;

    /** The value holds only digits and hyphens. */
    OltpQuery set(int index, String value) throws SQLException;

    /** Receives the whole result, and says whether it has a row. */
    boolean read() throws SQLException;

    /** Gives the number of rows changed. */
    int write() throws SQLException;

    /** Prepared on the server. */
    record Prepared(PreparedStatement statement) implements OltpQuery {

        @Override
        public OltpQuery set(int index, int value) throws SQLException {
            statement.setInt(index, value);
            return this;
        }

        @Override
        public OltpQuery set(int index, String value) throws SQLException {
            statement.setString(index, value);
            return this;
        }

        @Override
        public boolean read() throws SQLException {
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next();
            }
        }

        @Override
        public int write() throws SQLException {
            return statement.executeUpdate();
        }
    }

    /** Sent as text, with its values written in. */
    final class Text implements OltpQuery {
        private final Statement statement;
        private final String[] parts;
        private final StringBuilder sql = new StringBuilder();

        Text(Statement statement, String template) {
            this.statement = statement;
            this.parts = template.split("\\?", -1);
        }

        @Override
        public OltpQuery set(int index, int value) {
            upTo(index).append(value);
            return this;
        }

        @Override
        public OltpQuery set(int index, String value) {
            upTo(index).append('\'').append(value).append('\'');
            return this;
        }

        @Override
        public boolean read() throws SQLException {
            try (ResultSet rows = statement.executeQuery(upTo(parts.length).toString())) {
                return rows.next();
            }
        }

        @Override
        public int write() throws SQLException {
            return statement.executeUpdate(upTo(parts.length).toString());
        }

        private StringBuilder upTo(int index) {
            if (index == 1) {
                sql.setLength(0);
            }
            return sql.append(parts[index - 1]);
        }
    }
}
