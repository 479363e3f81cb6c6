package io.dbdyno.it.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.DbdynoException;
import io.dbdyno.Experiment;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import io.dbdyno.containers.Containers;
import io.dbdyno.it.support.TestPostgres;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.mariadb.MariaDBContainer;

class NoEngineIT {
    @TempDir
    Path out;

    private Experiment brief() {
        return Experiment.of(Workload.builder("ping")
                        .transaction("ping", 1, (connection, random) -> connection.isValid(0))
                        .build())
                .users(1)
                .rampup(Duration.ZERO)
                .duration(Duration.ofMillis(100))
                .trials(1)
                .out(out);
    }

    @Test
    void theAutomaticTargetSaysThatItIsTheEmbeddedServerAndWhy() {
        Result result = brief().on(Target.of("stand-in-automatic")).run();

        assertThat(result.notices())
                .contains(
                        "The automatic target is the embedded server, because no container engine answers (none was put here).");
        assertThat(result.isValid()).isTrue();
    }

    @Test
    void twoImagesAreNotComparedAsOneEmbeddedServer() {
        assertThatThrownBy(brief().on(Target.of("stand-in-automatic"))
                        .vary("target.image", "mariadb:10.11", "mariadb:11.4")::run)
                .hasMessageStartingWith("mariadb:10.11 and mariadb:11.4 cannot be compared");
    }

    @Test
    void anotherVersionDoesNotStandInForTheImageThatWasNamed() {
        assertThatThrownBy(brief().on(Target.of("stand-in-automatic").set("image", "mariadb:5.5.64-trusty"))::run)
                .isInstanceOf(DbdynoException.class)
                .hasMessageContaining("5.5");
    }

    @Test
    void aContainerThatIsNotRunningIsRefused() {
        assertThatThrownBy(() -> Containers.of(new MariaDBContainer("mariadb:11.4")))
                .isInstanceOf(DbdynoException.class)
                .hasMessageContaining("not running");
    }

    @Test
    void theEmbeddedServerIsOfTheImagesEngine() {
        TestPostgres.settings();
        try (io.dbdyno.Database database = Target.of("stand-in-automatic")
                .set("image", "mirror/postgres:latest")
                .start()) {
            assertThat(database.toString()).startsWith("embedded PostgreSQL");
            if (Boolean.getBoolean("full.matrix")) {
                assertThat(brief().on(database.target()).run().isValid()).isTrue();
            }
        }
    }
}
