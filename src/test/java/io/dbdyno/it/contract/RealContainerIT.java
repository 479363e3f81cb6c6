package io.dbdyno.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.DbdynoException;
import io.dbdyno.Experiment;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import io.dbdyno.containers.Containers;
import io.dbdyno.containers.internal.Docker;
import java.time.Duration;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.testcontainers.mariadb.MariaDBContainer;

/** The contract on a real engine. Without one it is skipped, in CI too. */
class RealContainerIT extends LibraryContract {
    private Docker docker;

    @BeforeAll
    void findAnEngine() {
        try {
            docker = Docker.find();
        } catch (DbdynoException e) {
            Assumptions.abort(e.getMessage());
        }
    }

    @Override
    Target target() {
        return Containers.image("mariadb:11.4");
    }

    @Override
    long leftovers() {
        return docker.client()
                .listContainersCmd()
                .withShowAll(true)
                .withLabelFilter(docker.labels())
                .exec()
                .size();
    }

    @Test
    void aContainerOfTheTestsOwnIsUsedAndLeftRunning() {
        try (MariaDBContainer container = new MariaDBContainer("mariadb:11.4")) {
            container.start();

            Result result = Experiment.of(Workload.builder("ping")
                            .transaction("ping", 1, (connection, random) -> connection.isValid(0))
                            .build())
                    .on(Containers.of(container))
                    .rampup(Duration.ZERO)
                    .duration(Duration.ofMillis(300))
                    .trials(1)
                    .out(folder)
                    .run();

            assertThat(result.isValid()).isTrue();
            assertThat(container.isRunning()).isTrue();
        }
    }
}
