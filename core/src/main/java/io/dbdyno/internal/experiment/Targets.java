package io.dbdyno.internal.experiment;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.Throwables;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.target.ClientTargetKind;
import io.dbdyno.internal.target.Journal;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.target.RentingTargetKind;
import io.dbdyno.internal.target.TargetKind;
import io.dbdyno.internal.target.TargetRequest;
import io.dbdyno.internal.trial.TrialSpec;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The open targets of one experiment. */
final class Targets implements AutoCloseable {
    private final Plan plan;
    private final Journal journal;
    private final Context context;
    private final Map<String, OpenTarget> open = new LinkedHashMap<>();
    private final Set<Variant> prepared = new HashSet<>();

    Targets(Plan plan, Journal journal, Context context) {
        this.plan = plan;
        this.journal = journal;
        this.context = context;
    }

    /** Opens all that these trials need, so that every question and refusal comes before the first of them. */
    void open(List<TrialSpec> trials) throws InterruptedException {
        for (TargetRequest booking : Schedule.bookings(plan, trials, journal)) {
            TargetKind kind = ClientTargetKind.running(booking.variants().get(0).settings());
            if ((!booking.trials().isEmpty()
                            || (kind instanceof RentingTargetKind renting && renting.hasLeftovers(journal)))
                    && !open.containsKey(kind.name())) {
                open.put(kind.name(), kind.open(booking, context));
            }
        }
    }

    /** The variant's open target, which is prepared for the variant on first use. */
    OpenTarget prepared(Variant variant) throws InterruptedException {
        OpenTarget target = requireNonNull(
                open.get(ClientTargetKind.running(variant.settings()).name()));
        if (prepared.add(variant)) {
            target.prepare(variant);
        }
        return target;
    }

    /** The variant as the targets know it. Slices may have shortened its duration since they were opened. */
    Variant asOpened(Variant variant) {
        return plan.variants().stream()
                .filter(opened -> opened.name().equals(variant.name()))
                .findFirst()
                .orElseThrow();
    }

    /** Closes every target, even if one fails. */
    @Override
    public void close() {
        Throwables.runAll(
                open.values().stream().<Runnable>map(target -> target::close).iterator());
    }
}
