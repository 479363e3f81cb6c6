package io.dbdyno.importers.internal.sysbench;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Rewrites the scripts and options of sysbench 0.4 and 0.5 as those of 1.0. */
final class OldSpellings {
    private static final Map<String, String> SCRIPTS = Map.of(
            "oltp_simple", "oltp_point_select",
            "select", "oltp_point_select",
            "insert", "oltp_insert",
            "delete", "oltp_delete",
            "update_index", "oltp_update_index",
            "update_non_index", "oltp_update_non_index",
            "update_key", "oltp_update_index",
            "update_nokey", "oltp_update_non_index",
            "common", "oltp_read_write",
            "parallel_prepare", "oltp_read_write");
    private static final String PREFIX = "oltp-";

    private OldSpellings() {}

    static boolean isOld(String script, Flags flags) {
        return script.equals("oltp") || SCRIPTS.containsKey(script) || flags.hasAny(PREFIX + ".*");
    }

    /** Those that 1.0 still takes. */
    static void renameLimits(Flags flags) {
        flags.rename("num-threads", "threads");
        flags.rename("max-time", "time");
        flags.rename("max-requests", "events");
        flags.rename("tx-rate", "rate");
    }

    /**
     * Returns the workload.
     *
     * @param builtIn whether the test is that of 0.4, and no Lua script
     */
    static String rewrite(String script, boolean builtIn, Flags flags) {
        if (!script.equals("oltp")
                && !SCRIPTS.containsKey(script)
                && !script.matches("select_random_\\w+|bulk_insert")) {
            throw flags.error(
                    "the --oltp-* options of sysbench 0.4 and 0.5 are given to a script that does not take them.",
                    "Use today's names, such as --tables and --table-size.");
        }
        String workload = script.equals("oltp") ? oltp(builtIn, flags) : SCRIPTS.getOrDefault(script, script);
        if (builtIn) {
            flags.rename("oltp-dist-type", "rand-type");
            for (String parameter : List.of("iter", "pct", "res")) {
                flags.rename("oltp-dist-" + parameter, "rand-spec-" + parameter);
            }
        } else {
            flags.passOver("oltp-(dist-.*|nontrx-mode)", "Only sysbench 0.4 acts on that; the Lua scripts do not.");
        }
        flags.rename("oltp-tables-count", "tables");
        flags.rename("mysql-table-engine", "mysql-storage-engine");
        flags.refuseUnless("oltp-table-name", "sbtest");
        flags.refuseUnless("oltp-reconnect-mode", "session");
        flags.refuseUnless("oltp-reconnect", "off|false|0");
        flags.refuseUnless("mysql-engine-trx", "auto|yes");
        for (String name : flags.names()) {
            if (name.matches(
                    "oltp-(table-size|auto-inc|secondary|skip-trx|range-size|\\w+-(selects|ranges|inserts)|(non-)?index-updates)")) {
                flags.rename(name, name.substring(PREFIX.length()));
            }
        }
        flags.warn("The command is for sysbench 0.4 or 0.5, and " + workload
                + " follows 1.0, whose statements differ a little." + " Figures of the two are not like for like.");
        return workload;
    }

    private static String oltp(boolean builtIn, Flags flags) {
        String mode = flags.take("oltp-test-mode").orElse("complex").toLowerCase(Locale.ROOT);
        boolean readOnly = flags.isOn("oltp-read-only");
        boolean writeOnly = flags.isOn("oltp-write-only");
        if (mode.equals("complex") && !(readOnly && writeOnly)) {
            return readOnly ? "oltp_read_only" : writeOnly ? "oltp_write_only" : "oltp_read_write";
        }
        String single = mode.equals("simple")
                ? "select"
                : mode.equals("nontrx") ? flags.take("oltp-nontrx-mode").orElse("select") : "";
        String workload = SCRIPTS.get(single);
        if (!builtIn || workload == null) {
            throw flags.unsupported(mode.equals("complex") ? "oltp-write-only" : "oltp-test-mode");
        }
        return workload;
    }
}
