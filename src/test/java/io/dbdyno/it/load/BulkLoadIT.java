package io.dbdyno.it.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.engine.BulkLoad;
import io.dbdyno.internal.engine.RowSource;
import io.dbdyno.internal.workload.load.Chunk;
import io.dbdyno.internal.workload.load.ChunkQueue;
import io.dbdyno.internal.workload.load.ParallelLoad;
import io.dbdyno.it.support.TestServer;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BulkLoadIT {
    private static final BulkLoad.Destination NOTES = new BulkLoad.Destination("notes", List.of("id", "note"), false);
    private static final String CREATE =
            "CREATE TABLE notes (id INT PRIMARY KEY, note VARCHAR(30)) CHARACTER SET utf8mb4";
    private static final String INSERTS = "&allowLocalInfile=false";

    @ParameterizedTest
    @ValueSource(strings = {"", INSERTS})
    void anyTextArrivesAsItWasWhateverTheSqlMode(String options) throws Exception {
        List<String> texts = List.of(
                "",
                "\\N",
                "NULL",
                "a\tb\nc\rd\0e",
                "\\",
                "it's \"x\"",
                "\\'); DROP TABLE notes; --",
                "{fn x} ?",
                "é😀");
        String modes = "&sessionVariables=sql_mode='NO_BACKSLASH_ESCAPES,EMPTY_STRING_IS_NULL'";
        try (Scratch scratch = new Scratch(TestServer.shared(), modes + options)) {
            scratch.execute(CREATE);
            load(scratch, notes(0, texts.size(), texts::get));
            assertThat(scratch.rows("SELECT note FROM notes ORDER BY id")).isEqualTo(texts);
            assertThat(scratch.events(Event.Notice.class)).hasSize(options.isEmpty() ? 0 : 1);
        }
    }

    @Test
    void aServerThatRefusesLocalFilesGetsInsertsAndOneNotice() throws Exception {
        try (TestServer server = TestServer.start(TestServer.defaultVersion(), Map.of("local_infile", "0"));
                Scratch scratch = new Scratch(server, "")) {
            scratch.execute(CREATE);
            load(scratch, notes(0, 50_000, id -> "a"), notes(50_000, 50_010, id -> "b"));
            assertThat(scratch.row("SELECT COUNT(*), MAX(id) FROM notes")).isEqualTo("50010 50009");
            assertThat(scratch.events(Event.Notice.class))
                    .singleElement()
                    .satisfies(notice -> assertThat(notice.message()).contains("INSERT", "local_infile"));
        }
    }

    @Test
    void aSkippedDuplicateFailsTheChunkAndStoresNoneOfIt() throws Exception {
        try (Scratch scratch = new Scratch()) {
            scratch.execute(CREATE + ";\nINSERT INTO notes VALUES (3, 'first')");
            assertThatThrownBy(() -> load(scratch, notes(0, 10, id -> "a")))
                    .isInstanceOf(DbdynoException.class)
                    .hasMessageContainingAll("9 of 10 rows", "Duplicate entry '3'");
            assertThat(scratch.rows("SELECT * FROM notes")).containsExactly("3 first");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", INSERTS})
    void aValueThatWouldBeCutFailsTheChunk(String options) throws Exception {
        try (Scratch scratch = new Scratch(TestServer.shared(), options)) {
            scratch.execute(CREATE);
            assertThatThrownBy(() -> load(scratch, notes(25, 35, "x"::repeat))).hasMessageContaining("column 'note'");
            assertThat(scratch.rows("SELECT * FROM notes")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", INSERTS})
    void aGeneratorThatThrowsIsReportedAndStoresNothing(String options) throws Exception {
        IllegalStateException failure = new IllegalStateException("no more");
        try (Scratch scratch = new Scratch(TestServer.shared(), options)) {
            scratch.execute(CREATE);
            RowSource rows = notes(0, 50_000, id -> {
                if (id == 40_000) {
                    throw failure;
                }
                return "a";
            });
            assertThatThrownBy(() -> load(scratch, rows)).isSameAs(failure);
            assertThat(scratch.rows("SELECT * FROM notes")).isEmpty();
        }
    }

    @Test
    @Timeout(60)
    void aKilledLoaderStopsTheRest() throws Exception {
        assertThat(endOfAnEndlessLoad((scratch, caller) ->
                        scratch.execute("KILL " + loading(scratch).get(0))))
                .isInstanceOf(SQLException.class);
    }

    @Test
    @Timeout(60)
    void anInterruptStopsEveryLoader() throws Exception {
        assertThat(endOfAnEndlessLoad((scratch, caller) -> caller.interrupt()))
                .isInstanceOf(InterruptedException.class);
    }

    private interface Fault {
        void cause(Scratch scratch, Thread caller) throws SQLException;
    }

    /** The chunks would take days, so the load ends only if each loader is stopped within its chunk. */
    private static Throwable endOfAnEndlessLoad(Fault fault) throws Exception {
        try (Scratch scratch = new Scratch()) {
            scratch.execute(CREATE);
            Iterator<Chunk> chunks = IntStream.range(0, 3)
                    .mapToObj(i -> new Chunk(NOTES, 1, notes(i * 700_000_000, (i + 1) * 700_000_000, id -> {
                        LockSupport.parkNanos(100_000);
                        return "x".repeat(30);
                    })))
                    .iterator();
            FutureTask<Throwable> load = new FutureTask<>(() -> catchThrowable(() ->
                    ParallelLoad.run(scratch.bulkLoad(), new ChunkQueue("notes", 3, chunks), 3, scratch.context())));
            Thread caller = new Thread(load);
            caller.start();
            while (!load.isDone() && loading(scratch).size() < 3) {
                Thread.sleep(10);
            }
            fault.cause(scratch, caller);
            Throwable end = load.get();
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(t -> t.getName().startsWith("dbdyno-loader"));
            assertThat(scratch.rows("SELECT * FROM notes")).isEmpty();
            return end;
        }
    }

    private static List<String> loading(Scratch scratch) throws SQLException {
        return scratch.rows(
                "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'LOAD DATA%'");
    }

    private static void load(Scratch scratch, RowSource... sources) throws Exception {
        Iterator<Chunk> chunks =
                Stream.of(sources).map(rows -> new Chunk(NOTES, 1, rows)).iterator();
        ParallelLoad.run(scratch.bulkLoad(), new ChunkQueue("notes", sources.length, chunks), 2, scratch.context());
    }

    private static RowSource notes(int from, int to, IntFunction<String> note) {
        AtomicInteger next = new AtomicInteger(from);
        return row -> {
            int id = next.getAndIncrement();
            if (id < to) {
                row.integer(id).text(note.apply(id));
            }
            return id < to;
        };
    }
}
