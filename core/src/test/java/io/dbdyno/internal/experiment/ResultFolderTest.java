package io.dbdyno.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFolderTest {
    @TempDir
    Path parent;

    @Test
    void aFolderWithFilesIsNeverReused() throws IOException {
        Files.writeString(parent.resolve("result.json"), "old");
        assertThatThrownBy(() -> ResultFolder.create(parent, "")).isInstanceOf(BadInputException.class);
        assertThat(parent.resolve("result.json")).hasContent("old");
    }

    @Test
    void aRunThatNeverBeganLeavesNothing() {
        ResultFolder.create(parent.resolve("results/first"), "users: 1").close();
        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void aFailedWriteKeepsTheOldContent() throws IOException {
        try (ResultFolder folder = ResultFolder.reopen(parent)) {
            folder.write("profile.yaml", "old");
            Files.createSymbolicLink(parent.resolve(".profile.yaml.tmp"), Path.of("/dev/full"));
            assertThatThrownBy(() -> folder.write("profile.yaml", "new")).hasMessageContaining("free space");
        }
        assertThat(parent.resolve("profile.yaml")).hasContent("old");
    }
}
