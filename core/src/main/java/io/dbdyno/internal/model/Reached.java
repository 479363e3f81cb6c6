package io.dbdyno.internal.model;

/**
 * A server that a trial's connections reached.
 *
 * @param host its own name or address, and its port
 * @param id tells it from other servers, and outlasts a restart
 * @param connections the one that watched the trial included. One that moved counts for both its servers
 */
public record Reached(String host, String version, String id, int connections) {
    public String describe() {
        return host + " (version " + version + ", id " + id + ")";
    }
}
