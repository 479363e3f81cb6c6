package io.dbdyno.importers.internal.script;

import java.util.List;

/** A statement or an expression of Python. */
record PyNode(PyNode.Kind kind, String text, List<PyNode> parts, ScriptLine place) {
    /** What a node is. Its parts are in the order of the source, except where noted. */
    enum Kind {
        NAME,
        NUMBER,
        TEXT,
        /** Texts and fields. */
        TEMPLATE,
        /** A value, with its format as the text. */
        FIELD,
        LIST,
        TUPLE,
        SET,
        DICT,
        /** The item, then FOR and IF clauses. The text is the opening bracket. */
        COMPREHENSION,
        UNARY,
        BINARY,
        LOGICAL,
        /** The first operand, then a UNARY for each relation and operand. */
        COMPARISON,
        /** The condition, then both values. */
        CONDITIONAL,
        ATTRIBUTE,
        INDEX,
        SLICE,
        CALL,
        KEYWORD,
        STAR,
        /** Left out, as a slice's bound or a parameter's default. */
        NOTHING,
        BLOCK,
        /** The value, then the targets. */
        ASSIGN,
        UPDATE,
        /** Conditions and blocks in turn, then the else block. */
        IF,
        WHILE,
        FOR,
        /** The body, then the parameters. */
        FUNCTION,
        /** The body, the else block, the finally block, then the handlers. */
        TRY,
        /** The types and the block, with the name that it binds as the text. */
        HANDLER,
        /** One name bound, with the dotted name that it stands for as a TEXT part. */
        IMPORT,
        /** A keyword such as return, with its operands. */
        SIMPLE
    }

    static PyNode of(Kind kind, String text, ScriptLine place, PyNode... parts) {
        return new PyNode(kind, text, List.of(parts), place);
    }

    PyNode part(int index) {
        return parts.get(index);
    }

    List<PyNode> from(int index) {
        return parts.subList(index, parts.size());
    }

    boolean is(Kind other) {
        return kind == other;
    }
}
