package io.dbdyno.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.Database;
import io.dbdyno.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Started as the automatic target, where an engine answers. */
@Tag("slow")
class StartedContainerContractIT extends StartedContract {
    @RegisterExtension
    static final WithStandIn STAND_IN = new WithStandIn();

    @Override
    Database start() {
        Database started = Target.of("stand-in-automatic").start();
        assertThat(started.toString()).endsWith("in a container of mariadb:11.4, because a container engine answers");
        return started;
    }

    @Override
    long leftovers() {
        return STAND_IN.leftovers();
    }
}
