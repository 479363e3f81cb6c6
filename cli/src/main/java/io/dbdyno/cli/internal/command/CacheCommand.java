package io.dbdyno.cli.internal.command;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.target.embedded.DataCache;
import io.dbdyno.report.internal.Table;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "cache",
        subcommands = CacheCommand.Clear.class,
        description = "Show the embedded server's cached data; 'cache clear' removes it.",
        footer = "%nBENCH_CACHE_DIR moves the cache.")
final class CacheCommand implements Action {

    @Override
    public int run(Invocation invocation) {
        Path folder = folder(invocation);
        List<DataCache.Entry> entries = new DataCache(folder).entries();
        invocation.answer(
                Invocation.fields("folder", folder.toString(), "bytes", bytes(entries), "entries", json(entries)),
                entries.isEmpty()
                        ? "Nothing is cached in " + folder + "\n"
                        : table(entries) + "\n" + Units.bytes(bytes(entries)) + " in " + folder + "\n");
        return Exit.DONE;
    }

    private static Path folder(Invocation invocation) {
        return invocation.context(event -> {}).cacheDir();
    }

    private static long bytes(List<DataCache.Entry> entries) {
        return entries.stream().mapToLong(DataCache.Entry::bytes).sum();
    }

    private static String lastUsed(DataCache.Entry entry) {
        return entry.lastUsed().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static List<Map<String, Object>> json(List<DataCache.Entry> entries) {
        return entries.stream()
                .map(entry -> Invocation.fields(
                        "description", entry.description(),
                        "bytes", entry.bytes(),
                        "lastUsed", lastUsed(entry),
                        "path", entry.path().toString(),
                        "inUse", entry.inUse()))
                .toList();
    }

    private static String table(List<DataCache.Entry> entries) {
        return new Table(
                        List.of(Table.right("size"), Table.left("last used"), Table.left("content")),
                        entries.stream()
                                .map(entry -> List.of(
                                        Units.bytes(entry.bytes()),
                                        entry.inUse() ? "in use" : lastUsed(entry),
                                        entry.description()))
                                .toList())
                .text();
    }

    @Command(name = "clear", description = "Remove what no run is using.")
    static final class Clear implements Action {

        @Override
        public int run(Invocation invocation) {
            Path folder = folder(invocation);
            DataCache cache = new DataCache(folder);
            List<DataCache.Entry> removed = cache.clear();
            List<DataCache.Entry> kept = cache.entries();
            String text = removed.isEmpty()
                    ? "Nothing to remove in " + folder + "\n"
                    : "Removed " + Units.bytes(bytes(removed)) + " from " + folder + "\n";
            invocation.answer(
                    Invocation.fields("folder", folder.toString(), "removed", json(removed), "kept", json(kept)),
                    text + (kept.isEmpty() ? "" : "\nKept, because a run is using it:\n" + table(kept)));
            return Exit.DONE;
        }
    }
}
