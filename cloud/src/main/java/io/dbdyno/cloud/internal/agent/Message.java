package io.dbdyno.cloud.internal.agent;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.model.Json;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One line on a {@link AgentLink}.
 *
 * @param dbdyno its kind. It is the first field, by which our lines are told from a login's noise.
 * @param id of the call, in its caller's numbering
 * @param text the method that is called, or a failure's message
 * @param body the arguments, the result or the event
 */
@JsonPropertyOrder("dbdyno")
record Message(Kind dbdyno, long id, String text, @Nullable JsonNode body) {
    static final String START = "{\"dbdyno\":";

    enum Kind {
        PING,
        EVENT,
        CALL,
        CANCEL,
        RESULT,
        BAD_INPUT,
        FAILURE
    }

    static Message of(Kind kind, long id, String text, @Nullable Object body) {
        return new Message(kind, id, text, body == null ? null : Json.MAPPER.valueToTree(body));
    }

    static Message failure(long id, Throwable failure) {
        return of(
                failure instanceof BadInputException ? Kind.BAD_INPUT : Kind.FAILURE,
                id,
                failure instanceof DbdynoException
                        ? String.valueOf(failure.getMessage())
                        : "Unexpected failure on a remote host or in its controller: " + failure + " at "
                                + Arrays.stream(failure.getStackTrace())
                                        .limit(3)
                                        .toList() + "\nCheck the host's memory and disk, and run again.",
                null);
    }

    /** A reply's result, or its failure as the other side threw it. */
    @Nullable
    Object result(java.lang.reflect.Type type) {
        return switch (dbdyno) {
            case BAD_INPUT -> throw new BadInputException(text);
            case FAILURE -> throw new DbdynoException(text);
            default ->
                body == null || type == void.class
                        ? null
                        : Json.MAPPER.convertValue(body, Json.MAPPER.constructType(type));
        };
    }

    /** It may hold a password. */
    @Override
    public String toString() {
        return dbdyno + " " + id;
    }
}
