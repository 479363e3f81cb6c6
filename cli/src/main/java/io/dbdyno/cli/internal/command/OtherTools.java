package io.dbdyno.cli.internal.command;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What to type here for a word of HammerDB's or sysbench's. The nearest spelling is no help: --threads is not --trials. */
final class OtherTools {
    private static final Map<String, String> WORDS = Map.ofEntries(
            Map.entry("prepare", "load"),
            Map.entry("buildschema", "load"),
            Map.entry("checkschema", "check"),
            Map.entry("cleanup", "clean"),
            Map.entry("deleteschema", "clean"),
            Map.entry("vurun", "run"),
            Map.entry("--threads", "--users"),
            Map.entry("--vu", "--users"),
            Map.entry("--time", "--duration"),
            Map.entry("--warmup-time", "--rampup"),
            Map.entry("--rand-seed", "--seed"),
            Map.entry("--tables", "--set workload.tables=N"),
            Map.entry("--table-size", "--set workload.table-size=N"),
            Map.entry("--rand-type", "--set workload.rand-type=NAME"),
            Map.entry("--engine", "--set target.engine=NAME"));
    private static final Pattern SERVER = Pattern.compile("--((mysql|pgsql)-)?(host|port|socket|db|database)");
    private static final Pattern ACCOUNT = Pattern.compile("--(mysql|pgsql)-user");

    private OtherTools() {}

    /** Our counterpart of a command or an option, if it is among those that can be typed at this place. */
    static Optional<String> counterpart(String typed, Collection<String> known) {
        String ours = SERVER.matcher(typed).matches()
                ? "--url"
                : ACCOUNT.matcher(typed).matches() ? "--db-user" : WORDS.get(typed);
        return Optional.ofNullable(ours).filter(words -> known.contains(words.split(" ", 2)[0]));
    }
}
