package io.dbdyno.internal.engine.mariadb;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.internal.engine.RowSource;
import io.dbdyno.internal.engine.RowWriter;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stores rows through a prepared INSERT, in batches that MariaDB's driver sends as one command each. The server parses
 * nothing, and unlike LOAD DATA it keeps no table's AUTO-INC lock.
 */
final class RowBatches implements RowWriter {
    private static final int ROWS = 2000;

    private final PreparedStatement insert;
    private int column;
    private @Nullable SQLException failure;

    RowBatches(PreparedStatement insert) {
        this.insert = insert;
    }

    /** Sends the next batch. False if the source has ended. */
    boolean send(RowSource source) throws SQLException {
        int rows = 0;
        for (; rows < ROWS && source.next(this); rows++) {
            if (failure != null) {
                throw failure;
            }
            insert.addBatch();
            column = 0;
        }
        if (rows > 0) {
            insert.executeBatch();
        }
        return rows == ROWS;
    }

    @Override
    public RowWriter integer(long value) {
        return set(at -> insert.setLong(at, value));
    }

    @Override
    public RowWriter decimal(long unscaled, int scale) {
        return set(at -> insert.setBigDecimal(at, BigDecimal.valueOf(unscaled, scale)));
    }

    @Override
    public RowWriter text(byte[] utf8, int length) {
        return set(at -> insert.setString(at, new String(utf8, 0, length, UTF_8)));
    }

    /** As bytes, which neither side has to convert. The column's character set must extend ASCII. */
    @Override
    public RowWriter plain(byte[] ascii, int length) {
        return set(at -> insert.setBytes(at, Arrays.copyOf(ascii, length)));
    }

    @Override
    public RowWriter timestamp(LocalDateTime value) {
        return set(at -> insert.setObject(at, value));
    }

    @Override
    public RowWriter absent() {
        return set(at -> insert.setNull(at, Types.NULL));
    }

    private RowWriter set(Setter setter) {
        try {
            setter.set(++column);
        } catch (SQLException e) {
            failure = e;
        }
        return this;
    }

    @FunctionalInterface
    private interface Setter {
        void set(int column) throws SQLException;
    }
}
