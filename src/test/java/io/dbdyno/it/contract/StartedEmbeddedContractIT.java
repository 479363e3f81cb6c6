package io.dbdyno.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.Database;
import io.dbdyno.Target;

/** Started as the automatic target, where no engine answers. */
class StartedEmbeddedContractIT extends StartedContract {
    @Override
    Database start() {
        Database started = Target.of("stand-in-automatic").start();
        assertThat(started.toString()).startsWith("embedded MariaDB").contains(", because no container engine answers");
        return started;
    }
}
