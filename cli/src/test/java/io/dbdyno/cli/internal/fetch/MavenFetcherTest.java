package io.dbdyno.cli.internal.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a mirror on disk, named in a settings file. */
class MavenFetcherTest {
    /** The SHA-1 of "abc", from FIPS 180. */
    private static final String SHA1 = "a9993e364706816aba3e25717850c26c9cd0d89d";

    @TempDir
    Path temp;

    private final List<Event> events = new CopyOnWriteArrayList<>();

    @Test
    void theUsersMirrorAndLocalRepositoryAreUsedAndTheFetchIsAnnounced() throws Exception {
        assertThat(fetch("abc")).hasContent("abc").startsWith(temp.resolve("local"));
        assertThat(events.get(0).toString()).contains("Fetching test:server:1");
    }

    @Test
    void aFileWithTheWrongChecksumIsRefusedAndTheNextRunTriesAgain() throws Exception {
        assertThatThrownBy(() -> fetch("abd"))
                .isInstanceOf(DbdynoException.class)
                .hasMessageContaining("Checksum validation failed");
        assertThat(temp.resolve("local/test/server/1/server-1.jar")).doesNotExist();
        assertThat(fetch("abc")).hasContent("abc");
    }

    private Path fetch(String content) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(temp.resolve("mirror/test/server/1"));
        Files.writeString(folder.resolve("server-1.jar"), content);
        Files.writeString(folder.resolve("server-1.jar.sha1"), SHA1);
        Path settings = Files.writeString(temp.resolve("settings.xml"), """
                <settings>
                  <localRepository>%s</localRepository>
                  <mirrors><mirror><id>disk</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
                </settings>
                """.formatted(
                        temp.resolve("local"), temp.resolve("mirror").toUri()));
        return new MavenFetcher(overrides -> overrides.withUserSettingsXmlOverride(settings))
                .fetch("test:server:1", Context.silent().withEvents(events::add));
    }
}
