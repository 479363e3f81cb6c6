package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.engine.RowBuffer;
import io.dbdyno.internal.engine.RowSource;
import java.io.InputStream;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The file that LOAD DATA LOCAL reads, made as it is read. */
final class RowStream extends InputStream {
    /** Small enough to stay in the CPU's cache. */
    private static final int REFILL_BYTES = 32 * 1024;

    private final RowSource source;
    private final RowBuffer buffer;
    private int at;
    private boolean started;
    private boolean more = true;
    private @Nullable RuntimeException failure;

    RowStream(RowSource source, int columns) {
        this.source = source;
        this.buffer = new RowBuffer(RowBuffer.Form.LINES, columns);
    }

    /** Whether any row has been taken from the source. */
    boolean started() {
        return started;
    }

    /** How many rows were sent. Throws what the source threw, or if it was not read to its end. */
    long finish() throws SQLException {
        if (failure != null) {
            throw failure;
        }
        if (more || at < buffer.size()) {
            throw new SQLException("The server ended LOAD DATA LOCAL before it had read the rows.");
        }
        return buffer.rows();
    }

    @Override
    public int read() {
        return available() == 0 && !refill() ? -1 : buffer.bytes()[at++] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        if (available() == 0 && !refill()) {
            return -1;
        }
        int count = Math.min(length, available());
        System.arraycopy(buffer.bytes(), at, into, offset, count);
        at += count;
        return count;
    }

    @Override
    public int available() {
        return failure == null ? buffer.size() - at : 0;
    }

    private boolean refill() {
        if (!more) {
            return false;
        }
        started = true;
        at = 0;
        try {
            more = buffer.refill(source, REFILL_BYTES);
        } catch (RuntimeException e) {
            // Thrown through the driver, it would leave the connection open but out of step with the server.
            failure = e;
            more = false;
        }
        return available() > 0;
    }
}
