package io.dbdyno.internal.experiment;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.profile.Plan;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.result.ResultFile;
import io.dbdyno.internal.result.ResultFolder;
import io.dbdyno.internal.result.TrialRecord;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.run.Event;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.TrialSpec;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Runs an experiment, and keeps its folder current after every trial. */
public final class ExperimentRun {
    private final Plan plan;
    private final ResultFolder folder;
    private final Ledger ledger;
    private final Context context;

    private ExperimentRun(Plan plan, ResultFolder folder, Context caller, Consumer<Event> meters) {
        this.plan = plan;
        this.folder = folder;
        this.ledger = new Ledger(plan, caller.clock().instant());
        this.context = caller.withEvents(event -> {
            meters.accept(event);
            if (!(event instanceof Event.Notice notice) || ledger.note(notice.message())) {
                caller.events().accept(event);
            }
        });
    }

    /** On an interrupt it returns what was finished, with the thread's interrupt status set. */
    public static ResultFile run(Plan plan, Path out, Context context, MeterRegistry registry) {
        try (LiveMeters meters = new LiveMeters(registry);
                ResultFolder folder = ResultFolder.create(out)) {
            return new ExperimentRun(plan, folder, context, meters).run();
        }
    }

    private ResultFile run() {
        try (Targets targets = new Targets(plan, context)) {
            for (Variant variant : plan.variants()) {
                targets.of(variant).prepare(variant);
            }
            folder.writeProfile(plan.yaml());
            for (int block = 1; block <= plan.trials(); block++) {
                for (TrialSpec trial : Schedule.block(plan, block)) {
                    runTrial(targets.of(trial.variant()), trial);
                }
            }
        } catch (InterruptedException e) {
            return interrupted();
        } catch (RuntimeException e) {
            // An interrupt also surfaces as a closed channel or an aborted call.
            if (Thread.interrupted()) {
                return interrupted();
            }
            try {
                save(ResultFile.Status.FAILED);
            } catch (DbdynoException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
        return save(ResultFile.Status.COMPLETE);
    }

    private void runTrial(OpenTarget target, TrialSpec trial) throws InterruptedException {
        Variant variant = trial.variant();
        context.events()
                .accept(new Event.TrialStarted(
                        variant.name(),
                        ledger.trialCount() + 1,
                        plan.trials() * plan.variants().size()));
        TrialRecord record = target.run(trial);
        boolean interrupted = Thread.interrupted();
        folder.writeTrial(plan.variants().indexOf(variant), record);
        ledger.add(variant, record);
        save(ResultFile.Status.RUNNING);
        context.events().accept(new Event.TrialEnded(variant.name(), record.trial()));
        if (interrupted) {
            throw new InterruptedException();
        }
    }

    private ResultFile interrupted() {
        try {
            return save(ResultFile.Status.INTERRUPTED);
        } finally {
            Thread.currentThread().interrupt();
        }
    }

    private ResultFile save(ResultFile.Status status) {
        ResultFile result = ledger.result(status);
        if (ledger.trialCount() > 0) {
            folder.writeResult(result);
        }
        return result;
    }
}
