package io.dbdyno.internal.target.jdbc;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.profile.Keys;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.WorkloadKind;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** What a load will take of the user's server. */
record LoadPlan(DataSet data, int loaders) {
    private static final long ASK_ABOVE_BYTES = 2_000_000_000L;
    /** A rough rate, which stops growing at about eight loaders. */
    private static final long BYTES_PER_LOADER_SECOND = 20_000_000;

    static LoadPlan of(Settings settings) {
        return new LoadPlan(WorkloadKind.of(settings).configure(settings).data(), Keys.loaders(settings));
    }

    Duration time() {
        return Duration.ofSeconds(1 + data.estimatedBytes() / (BYTES_PER_LOADER_SECOND * Math.min(loaders, 8)));
    }

    /** Such as {@code tprocc (warehouses=40): about 4.0 GB and 1m40s}. */
    String describe() {
        String size = data.size().entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(Collectors.joining(", "));
        return data.workload() + " (" + size + "): about " + Units.bytes(data.estimatedBytes()) + " and "
                + Units.roughly(time());
    }

    /** Refuses a load that cannot fit, and asks before a large one. */
    void approve(String where, OptionalLong freeBytes, Context context) {
        if (freeBytes.isPresent() && freeBytes.getAsLong() < data.estimatedBytes()) {
            throw new DbdynoException("The data needs about " + Units.bytes(data.estimatedBytes())
                    + ", but the disk of " + where + " has " + Units.bytes(freeBytes.getAsLong())
                    + " free.\nFree some space, or ask for less data.");
        }
        String disk = freeBytes.isPresent()
                ? "The server's disk has " + Units.bytes(freeBytes.getAsLong()) + " free."
                : "The free space on the server's disk cannot be known from here.";
        if (data.estimatedBytes() > ASK_ABOVE_BYTES) {
            context.consent().require("Load into " + where + ": " + describe() + ".\n" + disk);
        } else if (freeBytes.isEmpty()) {
            context.notice(disk + " The data needs about " + Units.bytes(data.estimatedBytes()) + ".");
        }
    }
}
