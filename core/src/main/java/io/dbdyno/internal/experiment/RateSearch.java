package io.dbdyno.internal.experiment;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.result.Latency;
import io.dbdyno.internal.result.Trial;
import io.dbdyno.internal.result.TrialRecord;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.TrialSpec;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Finds the highest rate at which a variant keeps its 99th percentile within a limit, and confirms it. */
final class RateSearch {
    /** Trials beside those that are kept, for the plan. */
    static final int USUAL_PROBES = 6;

    /** The search ends when what is met and what is not lie this close together. */
    private static final double CLOSE = 0.05;

    private static final int MOST_PROBES = 8;
    private static final int MOST_CONFIRMATIONS = 3;
    private static final double STEP_DOWN = 0.9;

    private final OpenTarget target;
    private final double limitMillis;
    private final Context context;
    private final List<String> tried = new ArrayList<>();

    RateSearch(OpenTarget target, Duration limit, Context context) {
        this.target = target;
        this.limitMillis = limit.toNanos() / 1e6;
        this.context = context;
    }

    /** Gives the records of one variant's trials, all at the rate that was found. The last round stands even if it fails. */
    List<TrialRecord> run(List<TrialSpec> trials) throws InterruptedException {
        TrialSpec probe = trials.get(0);
        double rate = search(probe);
        List<TrialRecord> records = new ArrayList<>();
        for (int round = 1; ; round++, rate *= STEP_DOWN) {
            records.clear();
            for (TrialSpec trial : trials) {
                records.add(run(trial.at(rounded(rate)), "confirming"));
                if (round < MOST_CONFIRMATIONS
                        && !met(records.get(records.size() - 1).trial())) {
                    break;
                }
            }
            if (round == MOST_CONFIRMATIONS || records.stream().allMatch(record -> met(record.trial()))) {
                context.notice("The search for " + probe.variant().name() + " tried, in TPS: "
                        + String.join("; ", tried) + ".");
                return records;
            }
        }
    }

    /** Bisects below what busy users reach. Gives the lowest rate tried if none met the limit. */
    private double search(TrialSpec probe) throws InterruptedException {
        Trial busy = run(probe, "searching").trial();
        Double most = busy.metrics().get("tps");
        if (most == null || !busy.valid()) {
            throw new DbdynoException("The search for a rate cannot begin, as a trial at full speed was invalid: "
                    + busy.invalidReason() + ".\nRun it without max-p99 to see more.");
        }
        double low = 0;
        double high = most;
        for (int probes = 0; probes < MOST_PROBES && high - low > CLOSE * high; probes++) {
            double rate = rounded((low + high) / 2);
            if (met(run(probe.at(rate), "searching").trial())) {
                low = rate;
            } else {
                high = rate;
            }
        }
        return low > 0 ? low : high;
    }

    private TrialRecord run(TrialSpec spec, String why) throws InterruptedException {
        String rate = spec.rate() == null ? "full speed" : String.format(Locale.ROOT, "%,.1f", spec.rate());
        context.step(why + ": " + spec.variant().name() + " at " + rate);
        TrialRecord record = target.run(spec);
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Trial trial = record.trial();
        Latency latency = trial.latency();
        tried.add(rate
                + (!trial.valid() || latency == null
                        ? " (invalid)"
                        : String.format(
                                Locale.ROOT,
                                " (p99 %.3g ms%s)",
                                latency.p99(),
                                trial.missedItsRate() ? ", not reached" : "")));
        return record;
    }

    private boolean met(Trial trial) {
        return trial.meets(limitMillis);
    }

    private static double rounded(double rate) {
        return new BigDecimal(rate, new MathContext(3)).doubleValue();
    }
}
