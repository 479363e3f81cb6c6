package io.dbdyno.internal.engine.server;

import java.nio.file.Path;

/**
 * Where one server keeps its files and listens.
 *
 * @param folder private to the server, and absolute
 * @param address an IP address of this machine
 */
public record Placement(Path folder, String address, int port, Path socket) {
    public Path data() {
        return folder.resolve("data");
    }

    /** What the server printed since it was last started. */
    public Path log() {
        return folder.resolve("server.log");
    }

    public Path optionFile() {
        return folder.resolve("server.cnf");
    }
}
