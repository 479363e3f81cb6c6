package io.dbdyno.importers.internal.source;

import java.util.List;
import java.util.Map;

/**
 * What another tool's settings come to.
 *
 * @param keys nested as in a profile's YAML; never a password
 * @param warnings one sentence each, which opens with its file and line where it has one
 */
public record ImportedProfile(Map<String, Object> keys, List<String> warnings) {}
