package io.dbdyno.internal.experiment;

import io.dbdyno.internal.TextFile;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.model.Cost;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.target.Journal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The journal of a running experiment, in its result folder. */
final class FolderJournal implements Journal {
    private final ResultFolder folder;
    private Plan pinned;
    private @Nullable Cost cost;

    FolderJournal(Plan plan, ResultFolder folder, @Nullable Cost earlier) {
        this.folder = folder;
        this.pinned = plan;
        this.cost = earlier;
    }

    @Override
    public Optional<String> read(String file) {
        Path path = folder.path().resolve(file);
        return Files.exists(path) ? Optional.of(TextFile.read(path, 1_000_000)) : Optional.empty();
    }

    @Override
    public void write(String file, String content) {
        folder.keep();
        folder.write(file, content);
    }

    @Override
    public void delete(String file) {
        folder.delete(file);
    }

    @Override
    public void pin(Variant variant, Key<String> key, String value) {
        pinned = pinned.pinning(variant, key, value);
        folder.write(ResultFolder.PROFILE, pinned.yaml());
    }

    /** Stores what was decided before the first trial, so that a resume keeps to it. */
    void settle(Plan settled) {
        Duration duration = settled.variants().get(0).settings().get(Keys.DURATION);
        pinned = (settled.slice().isPresent() ? pinned.measuring(duration) : pinned).with(settled.settings());
        folder.write(ResultFolder.PROFILE, pinned.yaml());
    }

    @Override
    public Optional<Cost> cost() {
        return Optional.ofNullable(cost);
    }

    @Override
    public void charge(Cost more) {
        cost = cost == null ? more : cost.plus(more);
    }
}
