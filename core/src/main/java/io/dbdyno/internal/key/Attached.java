package io.dbdyno.internal.key;

import com.fasterxml.jackson.annotation.JsonValue;

/** A key's value that is an object of this JVM, such as a lambda. It is printed and stored as its label. */
public record Attached(@JsonValue String label, Object value) {
    @Override
    public String toString() {
        return label;
    }
}
