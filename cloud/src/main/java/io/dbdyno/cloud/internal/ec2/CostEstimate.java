package io.dbdyno.cloud.internal.ec2;

import io.dbdyno.BadInputException;
import io.dbdyno.cloud.internal.fleet.Ec2Keys;
import io.dbdyno.cloud.internal.fleet.Order;
import io.dbdyno.cloud.internal.price.Prices;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Cost;
import io.dbdyno.internal.model.ExperimentKeys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What a list of turns would rent and cost, and how long each may last under {@code max-cost}. */
record CostEstimate(List<FleetTrials> turns, Settings experiment) {
    /** A machine is still billed between its deadline and its end. */
    private static final Duration POWER_OFF = Duration.ofMinutes(2);

    Duration length() {
        return turns.stream().map(FleetTrials::length).reduce(Duration.ZERO, Duration::plus);
    }

    Cost cost() {
        return new Cost(sum(turns, FleetTrials::length).orElse(null), Prices.SOURCE, machines());
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(machines());
        Optional<Double> most = sum(turns, FleetTrials::timeLimit)
                .map(limit -> Math.min(limit, maxCost().orElse(limit)));
        lines.add("EC2, in turn: about " + Units.roughly(length()) + " and "
                + sum(turns, FleetTrials::length)
                        .map(dollars -> Prices.dollars(dollars) + ", IOPS included, and at most "
                                + Prices.dollars(most.orElseThrow()) + " if every deadline is reached (" + Prices.SOURCE
                                + ")")
                        .orElse("an unknown cost (only " + Prices.SOURCE + " are known, for some families)"));
        return lines;
    }

    /** Refuses a plan that the experiment's keys rule out. */
    void requireAllowed(double spent) {
        if (experiment.find(ExperimentKeys.PRECISION).isPresent()) {
            throw new BadInputException(
                    "With a precision the number of trials, and so the cost of EC2 machines, is not known beforehand.\nGive --trials instead.");
        }
        if (experiment.find(ExperimentKeys.SEARCH_P99).isPresent()) {
            throw new BadInputException(
                    "With max-p99 the number of trials, and so the cost of EC2 machines, is not known beforehand.\nGive --vary rate=A,B,C instead.");
        }
        maxCost().ifPresent(allowed -> {
            double dollars = spent
                    + sum(turns, turn -> turn.length().plus(POWER_OFF))
                            .orElseThrow(
                                    () -> new BadInputException(
                                            "The plan has no known price, so --max-cost cannot be kept.\n"
                                                    + "Set target.price-per-hour (the server with its volume) and target.client-price-per-hour, or leave --max-cost out."));
            if (dollars > allowed) {
                throw new BadInputException(
                        "The plan needs about " + Prices.dollars(dollars)
                                + (spent > 0 ? ", with the " + Prices.dollars(spent) + " that is spent," : ",")
                                + " and max-cost is " + Prices.dollars(allowed)
                                + ".\nRaise it, or ask for fewer trials or smaller machines; --dry-run without it shows the plan.");
            }
        });
    }

    /** The time that a turn's machines may exist: what is left of {@code max-cost} must still pay for the later turns. */
    Duration timeLimit(int index, double spent) {
        FleetTrials turn = turns.get(index);
        if (maxCost().isEmpty()) {
            return turn.timeLimit();
        }
        new CostEstimate(turns.subList(index, turns.size()), experiment).requireAllowed(spent);
        double left = maxCost().get() - spent;
        double share = turn.cost(turn.length().plus(POWER_OFF)).orElseThrow()
                / sum(turns.subList(index, turns.size()), each -> each.length().plus(POWER_OFF))
                        .orElseThrow();
        Duration paid = Duration.ofSeconds((long) (left * share / turn.hourly().orElseThrow() * 3600))
                .minus(POWER_OFF);
        return paid.compareTo(turn.timeLimit()) < 0 ? paid : turn.timeLimit();
    }

    private Optional<Double> maxCost() {
        return experiment.find(ExperimentKeys.MAX_COST);
    }

    private List<String> machines() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (FleetTrials turn : turns) {
            Order order = turn.order();
            counts.merge(
                    order.describe() + ", in "
                            + order.settings().find(Ec2Keys.ZONE).orElse(turn.region()) + ": about "
                            + Units.roughly(turn.length())
                            + turn.hourly()
                                    .map(price -> " at " + Prices.dollars(price) + " an hour" + ofWhich(order) + ", "
                                            + Prices.dollars(
                                                    turn.cost(turn.length()).orElseThrow()))
                                    .orElse(", price unknown"),
                    1,
                    Integer::sum);
        }
        return counts.entrySet().stream()
                .map(line -> (line.getValue() > 1 ? line.getValue() + " times: " : "") + line.getKey())
                .toList();
    }

    private static String ofWhich(Order order) {
        return order.volume()
                .filter(volume -> order.settings().find(Keys.PRICE).isEmpty())
                .map(volume -> " (the volume " + Prices.dollars(Prices.volume(volume)) + ")")
                .orElse("");
    }

    private static Optional<Double> sum(List<FleetTrials> turns, Function<FleetTrials, Duration> time) {
        return turns.stream()
                .map(turn -> turn.cost(time.apply(turn)))
                .reduce(Optional.of(0.0), (sum, cost) -> sum.flatMap(before -> cost.map(more -> before + more)));
    }
}
