package io.dbdyno.internal.analysis.warning;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.server.DataShare;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.model.Trial;
import java.util.Optional;

/** A variant that is meant to wait for the disk found its pages in memory. */
final class NotIoBound {
    private static final double TRANSACTIONS_PER_READ = 100;

    /** The smallest page of any engine, in bytes. */
    private static final double PAGE = 4096;

    private static final double FROM_THE_SYSTEM = 0.75;

    private NotIoBound() {}

    static Optional<String> in(Trials trials) {
        Settings settings = trials.variant().settings();
        if (!settings.find(Keys.IO_BOUND).orElseGet(() -> DataShare.holdsPart(ServerOptions.of(settings)))) {
            return Optional.empty();
        }
        return trials.most(
                        trial -> Metrics.TPS.in(trial).orElse(Double.NaN) / reads(trial),
                        trial -> TRANSACTIONS_PER_READ)
                .map(found -> "It is meant to be I/O-bound, but the server read " + Words.number(reads(found.trial()))
                        + " pages a second, under one in "
                        + Words.number(TRANSACTIONS_PER_READ) + " transactions, " + found.where()
                        + ". Give it a smaller buffer pool, more data, or ids that are less skewed.")
                .or(
                        () -> trials.most(
                                        trial -> 1 - trial.figure(Figures.HOST_DISK_READ) / (reads(trial) * PAGE),
                                        trial -> FROM_THE_SYSTEM)
                                .map(
                                        found -> "It is meant to be I/O-bound, but the disks gave "
                                                + Units.bytes(
                                                        (long) found.trial().figure(Figures.HOST_DISK_READ))
                                                + " a second while the server read "
                                                + Words.number(reads(found.trial())) + " pages, " + found.where()
                                                + ". The system's cache held them: use direct I/O, or more data than the machine has memory."));
    }

    private static double reads(Trial trial) {
        return trial.figure(Figures.SERVER_BUFFER_POOL_READS);
    }
}
