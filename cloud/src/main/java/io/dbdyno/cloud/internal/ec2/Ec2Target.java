package io.dbdyno.cloud.internal.ec2;

import io.dbdyno.DbdynoException;
import io.dbdyno.cloud.internal.fleet.Account;
import io.dbdyno.cloud.internal.fleet.Ec2Keys;
import io.dbdyno.cloud.internal.fleet.FleetFolder;
import io.dbdyno.cloud.internal.fleet.Order;
import io.dbdyno.cloud.internal.host.HostLostException;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.model.Cost;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.Journal;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.target.TargetRequest;
import io.dbdyno.internal.trial.TrialSpec;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rents a fleet for each turn, and removes it before the next. */
final class Ec2Target implements OpenTarget {
    private final TargetRequest booking;
    private final Provider provider;
    private final Context context;
    private final Journal journal;
    private final Quote quote;
    private final List<Pins> pins = new ArrayList<>();

    private int turnIndex;
    private int trialsRun;
    private @Nullable Rental rental;

    private Ec2Target(TargetRequest booking, Provider provider, Context context) {
        this.booking = booking;
        this.provider = provider;
        this.context = context;
        this.journal = booking.journal();
        this.quote = new Quote(FleetTrials.of(booking.trials(), context), booking.experiment());
    }

    /** Deals with what an earlier attempt left, checks the plan, and asks. No machine is launched yet. */
    static Ec2Target open(TargetRequest booking, Provider provider, Context context) throws InterruptedException {
        Ec2Target target = new Ec2Target(booking, provider, context);
        try {
            target.approve();
            return target;
        } catch (InterruptedException | RuntimeException e) {
            try (target) {
                throw e;
            }
        }
    }

    private void approve() throws InterruptedException {
        String plan = String.join("\n", quote.lines());
        if (!quote.turns().isEmpty()) {
            context.consent().requirePossible(plan);
        }
        Optional<Receipt> earlier = Receipt.in(journal);
        if (earlier.isPresent()) {
            recover(earlier.get());
        }
        if (quote.turns().isEmpty()) {
            return;
        }
        quote.requireAllowed(spent());
        context.step("checking quotas, zones and permissions");
        for (Order order : quote.turns().stream()
                .skip(rental == null ? 0 : 1)
                .map(FleetTrials::order)
                .distinct()
                .toList()) {
            try (Account account = provider.accounts().apply(order.settings())) {
                account.check(order);
            }
        }
        context.consent().require(plan);
    }

    /** Takes over the fleet of a killed run if it can finish its turn, and otherwise removes it. */
    private void recover(Receipt receipt) throws InterruptedException {
        Variant variant = booking.variants().stream()
                .filter(each -> receipt.variants().contains(each.name()))
                .findFirst()
                .orElse(booking.variants().get(0));
        Optional<FleetTrials> next = quote.turns().stream()
                .findFirst()
                .filter(turn -> turn.variants().stream()
                        .allMatch(each -> receipt.variants().contains(each.name())))
                .filter(turn -> !turn.order().settings().get(Ec2Keys.FRESH))
                .filter(turn ->
                        provider.time().now().plus(turn.lengthOnceLoaded()).isBefore(receipt.end()));
        if (FleetFolder.run(receipt.fleet(), context) == FleetFolder.Run.ALIVE) {
            throw new DbdynoException("Another run is using " + receipt.fleet() + ", the fleet in this folder's "
                    + Receipt.FILE + ".\nWait for it to end.");
        }
        FleetTrials turn =
                next.orElseGet(() -> new FleetTrials(Order.of(variant.settings()), receipt.region(), List.of()));
        rental = new Rental(turn, receipt, FleetFolder.adopt(receipt.fleet(), context), provider, journal, context);
        try {
            if (next.isPresent() && rental.reattach()) {
                context.notice("Reattached to the machines of " + receipt.fleet() + ".");
                prepare(rental);
                return;
            }
        } catch (HostLostException e) {
            context.step(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
        close();
        if (!quote.turns().isEmpty()) {
            context.notice("The machines of " + receipt.fleet()
                    + " could not be used again, so the remaining trials ran on new ones.");
        }
    }

    /** Only variants that share a fleet are prepared together; a fresh instance loads its data when its trial comes. */
    @Override
    public void prepare(Variant variant) throws InterruptedException {
        if (!variant.settings().get(Ec2Keys.FRESH)) {
            Rental rented = rented();
            try {
                rented.prepare(variant);
            } catch (DbdynoException e) {
                throw explained(e, rented);
            }
        }
    }

    @Override
    public TrialRecord run(TrialSpec trial) throws InterruptedException {
        Rental rented = rented();
        FleetTrials turn = quote.turns().get(turnIndex);
        TrialRecord record;
        try {
            if (turn.order().settings().get(Ec2Keys.FRESH)) {
                rented.prepare(trial.variant());
            }
            record = rented.run(trial);
        } catch (DbdynoException e) {
            throw explained(e, rented);
        }
        trialsRun++;

        return Caveats.add(record, trial.variant(), booking.variants(), rented.fleet(), context);
    }

    @Override
    public boolean takesExtraTrials() {
        return false;
    }

    /** The trial is on disk before its machines go, so a failed removal costs no result. */
    @Override
    public void trialKept() {
        if (trialsRun == quote.turns().get(turnIndex).trials().size()) {
            trialsRun = 0;
            turnIndex++;
            close();
        }
    }

    @Override
    public void close() {
        Rental ending = rental;
        rental = null;
        if (ending != null) {
            ending.close();
        }
    }

    private Rental rented() throws InterruptedException {
        if (rental != null) {
            return rental;
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        FleetTrials turn = quote.turns().get(turnIndex);
        for (Pins earlier : pins) {
            turn = earlier.onto(turn);
        }
        Instant now = provider.time().now().truncatedTo(ChronoUnit.SECONDS);
        Instant deadline = now.plusSeconds(quote.timeLimit(turnIndex, spent()).toSeconds());
        FleetFolder folder = FleetFolder.create(context);
        Receipt receipt = new Receipt(
                Receipt.FORMAT,
                folder.fleet(),
                turn.region(),
                turn.variants().stream().map(Variant::name).toList(),
                now.toString(),
                deadline.toString());
        Rental rented = new Rental(turn, receipt, Optional.of(folder), provider, journal, context);
        rental = rented;
        rented.launch();
        prepare(rented);
        return rented;
    }

    private void prepare(Rental rented) throws InterruptedException {
        Pins made = rented.prepare();
        pins.add(made);
        quote.turns().get(turnIndex).variants().forEach(variant -> made.store(variant, journal));
    }

    private double spent() {
        return journal.cost().map(Cost::dollars).orElse(0.0);
    }

    private static DbdynoException explained(DbdynoException failure, Rental rented) {
        return rented.isOverdue()
                ? new DbdynoException(
                        "The machines reached their deadline and ended themselves.\nRaise target.time-limit or max-cost in the result folder's profile.yaml, and finish with --resume.",
                        failure)
                : failure;
    }
}
