package io.dbdyno.internal.engine;

/** A way to fill tables. Its owner refines this interface. */
public interface BulkLoad {}
