package io.dbdyno.containers.internal;

import java.util.List;

/**
 * An image that the engine has.
 *
 * @param name as the user wrote it
 * @param id stays the same if the tag moves during an experiment
 * @param digest the registry's, or the id of an image that was never pushed
 * @param command its entry point and arguments
 */
record Image(String name, String id, String digest, List<String> environment, List<String> command) {}
