package io.dbdyno.internal.result;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The folder that a run writes. Each file is replaced whole or not at all. */
public final class ResultFolder implements AutoCloseable {
    public static final String RESULT = "result.json";
    public static final String PROFILE = "profile.yaml";
    private static final String LOCK = ".lock";

    private final Path path;
    private final FileChannel lock;
    private final List<Path> created;

    private ResultFolder(Path path, FileChannel lock, List<Path> created) {
        this.path = path;
        this.lock = lock;
        this.created = created;
    }

    /** Takes a new or empty folder for one run. */
    public static ResultFolder create(Path path) {
        if (Files.exists(path)) {
            try (Stream<Path> files = Files.list(path)) {
                if (files.anyMatch(file -> !file.endsWith(LOCK))) {
                    throw new BadInputException(
                            path + " is not empty, and results are never overwritten.\nGive --out a new folder.");
                }
            } catch (IOException e) {
                throw new BadInputException(path + " is not a folder that can be read.\nGive --out a new folder.", e);
            }
        }
        return take(path);
    }

    private static ResultFolder take(Path path) {
        List<Path> created = new ArrayList<>();
        for (Path missing = path.toAbsolutePath();
                missing != null && !Files.exists(missing);
                missing = missing.getParent()) {
            created.add(missing);
        }
        String busy = "Another run is writing " + path + ".\nWait for it, or use another folder.";
        try {
            Files.createDirectories(path);
            FileChannel lock =
                    FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new DbdynoException(busy);
            }
            return new ResultFolder(path, lock, created);
        } catch (OverlappingFileLockException e) {
            throw new DbdynoException(busy, e);
        } catch (IOException e) {
            throw new DbdynoException(
                    "Cannot write results to " + path + " (" + e + ").\nGive --out a folder that you may write.", e);
        }
    }

    /** Where a trial's whole record is, under the folder; variants count from 0 here and from 1 in the name. */
    static String trialFile(int variant, int block) {
        return "trials/variant-" + (variant + 1) + "-trial-" + block + ".json";
    }

    public void writeProfile(String yaml) {
        write(PROFILE, yaml);
    }

    public void writeTrial(int variant, TrialRecord record) {
        write(trialFile(variant, record.trial().block()), Json.compact(record) + "\n");
    }

    public void writeResult(ResultFile result) {
        write(RESULT, Json.pretty(result));
        write("trials.csv", TrialsCsv.of(result.variants()));
    }

    public void write(String name, String content) {
        AtomicFile.write(path.resolve(name), content);
    }

    /** Releases the folder, and removes it if it was made for a run that never began. */
    @Override
    public void close() {
        try (lock) {
            Files.deleteIfExists(path.resolve(LOCK));
            for (Path folder : created) {
                Files.delete(folder);
            }
        } catch (IOException e) {
            // It holds results, so it stays.
        }
    }
}
