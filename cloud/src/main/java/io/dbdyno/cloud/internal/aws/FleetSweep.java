package io.dbdyno.cloud.internal.aws;

import static java.util.stream.Collectors.groupingBy;

import io.dbdyno.cloud.internal.fleet.Account;
import io.dbdyno.cloud.internal.fleet.FleetFolder;
import io.dbdyno.cloud.internal.fleet.Time;
import io.dbdyno.internal.context.Context;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds fleets by their tags, and removes those whose run has ended. */
public final class FleetSweep {
    private static final Duration SECOND_LOOK = Duration.ofSeconds(5);

    private final Function<String, AwsLink> links;
    private final Context context;
    private final Time time;

    /** What a search found, and the error of each region that could not be searched. */
    public record Findings(List<Leftover> fleets, Map<String, String> errors) {}

    /** What became of a fleet. */
    public enum Status {
        REMOVED,
        WOULD_REMOVE,
        SKIPPED,
        LEFT
    }

    /** The remains are none unless the status is {@code LEFT}. */
    public record Outcome(Leftover fleet, Status status, Account.Remains remains) {}

    FleetSweep(Function<String, AwsLink> links, Context context, Time time) {
        this.links = links;
        this.context = context;
        this.time = time;
    }

    /** The regions that are enabled for the account, as one of them tells. */
    public List<String> regions(String asked) throws InterruptedException {
        try (AwsLink link = links.apply(asked)) {
            return new Calls(link, time)
                    .call("DescribeRegions", ec2 -> ec2.describeRegions(request -> {})).regions().stream()
                            .filter(region -> !"not-opted-in".equals(region.optInStatus()))
                            .map(region -> region.regionName())
                            .sorted()
                            .toList();
        }
    }

    /** It throws only if no region could be searched. */
    public Findings find(List<String> regions, Optional<String> fleet) throws InterruptedException {
        Findings findings = search(regions, fleet);
        if (findings.fleets().isEmpty()
                && fleet.isPresent()
                && FleetFolder.run(fleet.get(), context) == FleetFolder.Run.ENDED) {
            // Its run may have been killed a moment after it created something.
            time.sleep(SECOND_LOOK);
            return search(regions, fleet);
        }
        return findings;
    }

    /** A fleet that is alive is removed only if the user named it, and agrees. */
    public Outcome clean(Leftover fleet, boolean named, boolean dryRun) {
        if (fleet.alive() && !named) {
            return new Outcome(fleet, Status.SKIPPED, Account.Remains.NONE);
        }
        if (dryRun) {
            return new Outcome(fleet, Status.WOULD_REMOVE, Account.Remains.NONE);
        }
        // The folder's lock keeps a resumed run from taking the fleet over meanwhile.
        Optional<FleetFolder> folder = FleetFolder.adopt(fleet.fleet(), context);
        try (Account account = new Ec2Account(links.apply(fleet.region()), context, time)) {
            boolean resumed = folder.isEmpty() && FleetFolder.run(fleet.fleet(), context) == FleetFolder.Run.ALIVE;
            if (resumed && !named) {
                return new Outcome(fleet, Status.SKIPPED, Account.Remains.NONE);
            }
            if (fleet.alive() || resumed) {
                context.consent()
                        .require("The run of " + fleet.fleet() + " is alive, and fails if these are removed from "
                                + fleet.region() + ": " + String.join(", ", fleet.resources()) + ".");
            }
            context.step("removing " + fleet.fleet());
            Account.Remains remains = account.remove(fleet.fleet());
            if (!remains.resources().isEmpty()) {
                return new Outcome(fleet, Status.LEFT, remains);
            }
            folder.ifPresent(FleetFolder::remove);
            return new Outcome(fleet, Status.REMOVED, remains);
        } finally {
            folder.ifPresent(FleetFolder::close);
        }
    }

    private Findings search(List<String> regions, Optional<String> fleet) throws InterruptedException {
        List<Leftover> fleets = new ArrayList<>();
        Map<String, String> errors = new TreeMap<>();
        for (String region : regions) {
            try (AwsLink link = links.apply(region)) {
                new Inventory(new Calls(link, time), fleet)
                        .all().stream()
                                .filter(each -> !each.isGone())
                                .collect(groupingBy(Resource::fleet, TreeMap::new, Collectors.toList()))
                                .values()
                                .forEach(resources -> fleets.add(Leftover.of(region, resources, context, time.now())));
            } catch (AwsFailure e) {
                errors.put(region, e.brief());
                if (errors.size() == regions.size()) {
                    throw e;
                }
            }
        }
        return new Findings(fleets, errors);
    }
}
