package io.dbdyno.workloads.internal.tprocc;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One procedure, prepared on the server, whose outputs come back in the reply to the call. */
final class Call {
    /** What a parameter returns. */
    enum Returns {
        NOTHING(Types.NULL),
        INTEGER(Types.INTEGER),
        DECIMAL(Types.DECIMAL),
        TEXT(Types.VARCHAR),
        TIME(Types.TIMESTAMP);

        private final int sqlType;

        Returns(int sqlType) {
            this.sqlType = sqlType;
        }
    }

    /** For setting inputs, which keep their values from call to call. */
    final CallableStatement statement;

    private final Returns[] parameters;
    /** The last call's, kept so that the compiler cannot drop their decoding. */
    private final @Nullable Object[] outputs;

    Call(Connection connection, String procedure, List<Returns> signature) throws SQLException {
        parameters = signature.toArray(Returns[]::new);
        outputs = new Object[parameters.length];
        statement = connection.prepareCall(
                "CALL " + procedure + "(" + String.join(", ", Collections.nCopies(parameters.length, "?")) + ")");
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i] != Returns.NOTHING) {
                statement.registerOutParameter(i + 1, parameters[i].sqlType);
            }
        }
        // The driver would put off preparing until the first call. Asking for the metadata makes it do so now.
        statement.getMetaData();
    }

    /** Calls, and decodes every output as an application would. */
    void run() throws SQLException {
        statement.execute();
        for (int i = 0; i < parameters.length; i++) {
            outputs[i] = switch (parameters[i]) {
                case NOTHING -> null;
                case INTEGER -> statement.getObject(i + 1);
                case DECIMAL -> statement.getBigDecimal(i + 1);
                case TEXT -> statement.getString(i + 1);
                case TIME -> statement.getObject(i + 1, LocalDateTime.class);
            };
        }
    }
}
