package io.dbdyno.internal.engine;

import java.util.Map;
import java.util.Optional;

/** How one engine's requested options are held against those in effect. */
public interface OptionCheck {
    /**
     * For each option that is not in effect, what was found instead.
     *
     * @param log of a server that was started with these options; absent for one that was not
     */
    Map<String, String> ignored(ServerOptions requested, Map<String, String> effective, Optional<String> log);

    /** Whether a variable only says where a server is or what it has done, so that any two servers differ in it. */
    boolean isIncidental(String variable);
}
