package io.dbdyno.internal.experiment;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.AtomicFile;
import io.dbdyno.internal.Services;
import io.dbdyno.internal.model.Json;
import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.TrialsCsv;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The folder that a run writes. Each file is replaced whole or not at all. */
public final class ResultFolder implements AutoCloseable {
    public static final String PROFILE = "profile.yaml";
    private static final String LOCK = ".lock";
    /** While trials run, pages are redrawn only as often as takes a twentieth of the time. */
    private static final int PAGE_PAUSE = 20;

    private final Path path;
    private final FileChannel lock;
    /** What to remove if no trial is ever written, innermost first. */
    private final List<Path> provisional = new ArrayList<>();

    private boolean kept;
    private long nextPages = System.nanoTime();

    private ResultFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Takes a new or empty folder for one run, and writes its profile. */
    public static ResultFolder create(Path path, String profile) {
        if (Files.exists(path)) {
            try (Stream<Path> files = Files.list(path)) {
                if (files.anyMatch(file -> !file.endsWith(LOCK))) {
                    throw new BadInputException(
                            path
                                    + " is not empty, and results are never overwritten.\nGive --out a new folder, or finish its experiment with --resume.");
                }
            } catch (IOException e) {
                throw new BadInputException(path + " is not a folder that can be read.\nGive --out a new folder.", e);
            }
        }
        List<Path> created = new ArrayList<>(List.of(path.resolve(PROFILE)));
        for (Path missing = path.toAbsolutePath();
                missing != null && !Files.exists(missing);
                missing = missing.getParent()) {
            created.add(missing);
        }
        ResultFolder folder = reopen(path);
        folder.provisional.addAll(created);
        try {
            folder.write(PROFILE, profile);
        } catch (DbdynoException e) {
            folder.close();
            throw e;
        }
        return folder;
    }

    /** Takes a folder as it is. */
    public static ResultFolder reopen(Path path) {
        String busy = "Another run is writing " + path + ".\nWait for it, or use another folder.";
        try {
            Files.createDirectories(path);
            FileChannel lock =
                    FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new DbdynoException(busy);
            }
            return new ResultFolder(path, lock);
        } catch (OverlappingFileLockException e) {
            throw new DbdynoException(busy, e);
        } catch (IOException e) {
            throw new DbdynoException(
                    "Cannot write results to " + path + " (" + e + ").\nGive --out a folder that you may write.", e);
        }
    }

    public Path path() {
        return path;
    }

    /** What an earlier run left here. */
    public Optional<ResultFile> earlierResult() {
        return Files.exists(path.resolve(StoredResult.RESULT))
                ? Optional.of(StoredResult.read(path).result())
                : Optional.empty();
    }

    /** A variant's stored trials, in order. One that took slices in a group is not in every block. */
    public Stream<TrialRecord> trials(int variant, int lastBlock) {
        return IntStream.rangeClosed(1, lastBlock)
                .mapToObj(block -> path.resolve(StoredResult.trialFile(variant, block)))
                .filter(Files::exists)
                .map(StoredResult::readTrial);
    }

    /** Stores a trial. Its evidence replaces the files of the same names from the variant's earlier trials. */
    public void writeTrial(int variant, TrialRecord record) {
        provisional.clear();
        write(StoredResult.trialFile(variant, record.trial().block()), Json.compact(record.withoutEvidence()) + "\n");
        // The names may come from a remote host.
        record.evidence()
                .forEach((name, text) ->
                        write("evidence/variant-" + (variant + 1) + "/" + name.replaceAll("^\\.|[^\\w.-]", "_"), text));
    }

    public void writeResult(ResultFile result) {
        write(StoredResult.RESULT, Json.pretty(result));
        write("trials.csv", TrialsCsv.of(result.variants()));
        long start = System.nanoTime();
        if (result.status() != ResultFile.Status.RUNNING || start - nextPages >= 0) {
            Services.all(ResultPage.class)
                    .forEach(page -> write(page.fileName(), page.render(StoredResult.in(path, result))));
            nextPages = start + (System.nanoTime() - start) * PAGE_PAUSE;
        }
    }

    /** Keeps the folder even if no trial is ever written. */
    public void keep() {
        kept = true;
    }

    /** Removes a file that was the only reason to {@link #keep} the folder. */
    public void delete(String name) {
        kept = !path.resolve(name).toFile().delete() && Files.exists(path.resolve(name));
    }

    public void write(String name, String content) {
        AtomicFile.write(path.resolve(name), content);
    }

    /** Releases the folder, and removes it if it was made for a run that never began. */
    @Override
    public void close() {
        try (lock) {
            Files.deleteIfExists(path.resolve(LOCK));
            for (Path made : kept ? List.<Path>of() : provisional) {
                Files.deleteIfExists(made);
            }
        } catch (IOException e) {
            // Something else is in it, so it stays.
        }
    }
}
