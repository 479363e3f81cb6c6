package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Database;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The server that a trial runs on.
 *
 * @param serverPid its process, if that is on this machine
 * @param reset whether the data is as it was loaded
 * @param environment facts that only the target knows, such as the hash of the server's binary
 */
public record Site(Database database, OptionalLong serverPid, boolean reset, Map<String, String> environment) {}
