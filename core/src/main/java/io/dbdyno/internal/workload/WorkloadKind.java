package io.dbdyno.internal.workload;

import io.dbdyno.internal.Services;
import io.dbdyno.internal.profile.Key;
import io.dbdyno.internal.profile.Keys;
import io.dbdyno.internal.profile.Names;
import io.dbdyno.internal.profile.Settings;
import java.util.List;

/** A workload that a profile can name, found by {@code ServiceLoader}. */
public interface WorkloadKind {
    String name();

    /** One line for {@code --help}. */
    String description();

    /** Its {@code workload.*} keys. */
    List<Key<?>> keys();

    /** Cheap, and touches no server. Throws a {@code BadInputException} if the keys do not fit together. */
    Work configure(Settings settings);

    static WorkloadKind of(Settings settings) {
        return Names.pick(
                "workload", settings.get(Keys.WORKLOAD), Services.all(WorkloadKind.class), WorkloadKind::name);
    }
}
