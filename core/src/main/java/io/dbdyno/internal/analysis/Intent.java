package io.dbdyno.internal.analysis;

import io.dbdyno.internal.engine.ServerFacts;
import io.dbdyno.internal.key.ShapeKeys;
import io.dbdyno.internal.model.Difference;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which differences the user meant. In one experiment those are the keys that differ, and what follows from them. Two
 * stored results do not say what their comparison is about, so nothing that changes the work or the server is excused.
 *
 * @param keys the profile keys that differ
 */
record Intent(Map<String, Difference> keys, boolean sameExperiment) {
    /** Options that change what a commit promises, or what the server does besides. Another server is no reason for them to differ. */
    private static final Pattern PROMISES = Pattern.compile(String.join(
            "|",
            "innodb_flush_log_at_trx_commit",
            "innodb_doublewrite",
            "log_bin",
            "sync_binlog",
            "(tx|transaction)_isolation",
            "rpl_semi_sync_master_enabled",
            "wsrep_on",
            "general_log",
            "performance_schema"));

    static final String PLACE = "target\\.(kind|url|host|image|ami)";
    private static final String MACHINE = PLACE + "|target\\..*(instance|volume|disk|region|zone).*";
    private static final String BINARY =
            "target\\.(kind|url|image|ami|engine|server-version|server-home|package-source)";
    private static final String OPTIONS = "server\\..*|.*defaults-file";

    boolean chose(Difference key) {
        boolean known = key.baseline() != null && key.candidate() != null;
        boolean shapesLoad =
                ShapeKeys.ALL.stream().anyMatch(shape -> (key.name() + ".").startsWith(shape.name() + "."));
        return sameExperiment
                || !(shapesLoad
                        || key.name().startsWith("server.")
                        || (known && key.name().startsWith("workload.")));
    }

    static boolean isPromise(String option) {
        return PROMISES.matcher(option).matches();
    }

    boolean explainsFact(String name, boolean twoEngines) {
        if (twoEngines && name.matches("session\\..*|driver|server\\.engine")) {
            return varied(BINARY);
        }
        if (name.matches("(workload|session|data)\\..*")) {
            return varied("workload\\..*");
        }
        if (name.startsWith("clientHost.") && varied("target\\.client(-type)?")) {
            return true;
        }
        if (name.matches("(host|clientHost)\\..*")) {
            // Mitigations follow the CPU, but the kernel does not.
            return varied(name.endsWith(".kernel") ? PLACE : MACHINE);
        }
        return switch (name) {
            case "tls", "transport" -> onlyUrlOptionsVaried() || varied(".*(tls|ssl|transport|socket).*");
            case ServerFacts.COMMIT, ServerFacts.ISOLATION -> false;
            case "server.version" -> varied(BINARY);
            case "jvm", "driver" -> varied(PLACE + "|target\\.client(-type)?");
            case "server.package" -> varied(BINARY);
            default -> varied("target\\..*");
        };
    }

    /** A server derives many options from others, from its version and from its machine. */
    boolean explainsOption(String name) {
        if (varied(OPTIONS) && !varied("target\\.(kind|url|engine)")) {
            return true;
        }
        return !isPromise(name) && (varied(BINARY) || varied(MACHINE) || varied("target\\..*(cpus|wrapper|env).*"));
    }

    private boolean onlyUrlOptionsVaried() {
        Difference url = keys.get("target.url");
        return sameExperiment && url != null && address(url.baseline()).equals(address(url.candidate()));
    }

    private static String address(@Nullable String url) {
        return String.valueOf(url).replaceFirst("\\?.*", "");
    }

    boolean varied(String pattern) {
        return sameExperiment && keys.keySet().stream().anyMatch(name -> name.matches(pattern));
    }
}
