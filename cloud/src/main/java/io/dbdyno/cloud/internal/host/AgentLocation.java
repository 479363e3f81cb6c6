package io.dbdyno.cloud.internal.host;

/**
 * Where on a host the agent runs.
 *
 * @param directory ours alone, for the jar, the loaded data and the server; absolute, or relative to the login's home
 * @param java the command that starts a JVM, 17 or later
 * @param address the IP address at which a client host reaches this one; the server listens on no other
 */
public record AgentLocation(RemoteHost host, String directory, String java, String address) {}
