package io.dbdyno.internal.target.managed;

/** What a variant's trials start from. */
public record LoadedData(DataSnapshot snapshot, LoadedState state) {}
