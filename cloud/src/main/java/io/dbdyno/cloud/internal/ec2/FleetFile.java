package io.dbdyno.cloud.internal.ec2;

import io.dbdyno.BadInputException;
import io.dbdyno.cloud.internal.fleet.FleetFolder;
import io.dbdyno.internal.model.Json;
import io.dbdyno.internal.target.Journal;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The fleet that a run has, as {@code fleet.json} in its result folder holds it from before the launch until the
 * removal is confirmed.
 *
 * @param variants the names of those that it was launched for
 * @param launchedAt UTC, ISO 8601, like the deadline
 */
record FleetFile(int format, String fleet, String region, List<String> variants, String launchedAt, String deadline) {
    static final int FORMAT = 1;
    static final String FILE = "fleet.json";

    static Optional<FleetFile> in(Journal journal) {
        return journal.read(FILE).map(text -> {
            try {
                FleetFile fleetFile = Json.MAPPER.readValue(text, FleetFile.class);
                if (fleetFile.format == FORMAT
                        && FleetFolder.ID.matcher(fleetFile.fleet).matches()
                        && !fleetFile.variants.isEmpty()
                        && !fleetFile.start().isAfter(fleetFile.end())) {
                    return fleetFile;
                }
                throw damaged(null);
            } catch (IOException | DateTimeException | NullPointerException e) {
                throw damaged(e);
            }
        });
    }

    void write(Journal journal) {
        journal.write(FILE, Json.pretty(this));
    }

    Instant start() {
        return Instant.parse(launchedAt);
    }

    Instant end() {
        return Instant.parse(deadline);
    }

    private static BadInputException damaged(@Nullable Exception cause) {
        return new BadInputException(
                "The result folder's " + FILE
                        + " is damaged, or from a later release.\nRun 'cloud cleanup', delete the file, and resume again.",
                cause);
    }
}
