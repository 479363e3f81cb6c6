package io.dbdyno.cli.internal.command;

import static java.util.stream.Collectors.joining;

import io.dbdyno.BadInputException;
import io.dbdyno.cloud.internal.aws.Aws;
import io.dbdyno.cloud.internal.aws.FleetSweep;
import io.dbdyno.cloud.internal.fleet.Ec2Keys;
import io.dbdyno.cloud.internal.fleet.FleetFolder;
import io.dbdyno.cloud.internal.fleet.Time;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.report.internal.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the {@code cloud} commands look. */
final class CloudOptions {
    @Option(
            names = "--region",
            paramLabel = "REGION",
            order = 1,
            description = "Look in this region, in place of your default one. Repeatable.")
    List<String> regions = new ArrayList<>();

    @Option(names = "--all-regions", order = 2, description = "Look in every region that the account has enabled.")
    boolean allRegions;

    @Option(
            names = "--aws-profile",
            paramLabel = "NAME",
            order = 3,
            description = "Use this profile of AWS's own config files.")
    @Nullable
    String awsProfile;

    @Option(
            names = "--fleet",
            paramLabel = "ID",
            order = 4,
            description = "Only this fleet, such as dbdyno-3f9c0a71b2e4.")
    @Nullable
    String fleet;

    /** The regions that were searched, and what they hold. */
    record Search(FleetSweep sweep, List<String> regions, FleetSweep.Findings findings) {
        String nothing() {
            return "Nothing was found in "
                    + regions.stream()
                            .filter(region -> !findings.errors().containsKey(region))
                            .collect(joining(", ")) + ".\n";
        }

        /** Names each region that could not be searched, and gives the exit status for that. */
        int report(Invocation invocation) {
            findings.errors()
                    .values()
                    .forEach(error -> invocation
                            .terminal()
                            .message(PlainText.labelled("error", error + ".\nThat region was not searched.")));
            return findings.errors().isEmpty() ? Exit.DONE : Exit.COULD_NOT_RUN;
        }
    }

    Search search(Context context) throws InterruptedException {
        validate();
        Settings settings = awsProfile == null ? Settings.EMPTY : Settings.EMPTY.with(Ec2Keys.AWS_PROFILE, awsProfile);
        FleetSweep sweep = Aws.sweep(settings, context, Time.of(context.clock()));
        List<String> where = allRegions
                ? sweep.regions(Aws.region(settings, context))
                : regions.isEmpty()
                        ? List.of(Aws.region(settings, context))
                        : regions.stream().distinct().toList();
        return new Search(sweep, where, sweep.find(where, Optional.ofNullable(fleet)));
    }

    private void validate() {
        if (allRegions && !regions.isEmpty()) {
            throw new BadInputException("--all-regions and --region exclude each other.\nGive one of them.");
        }
        if (fleet != null && !FleetFolder.ID.matcher(fleet).matches()) {
            throw new BadInputException("--fleet cannot be '" + fleet
                    + "'.\nGive an id as 'cloud list' shows it, such as dbdyno-3f9c0a71b2e4.");
        }
        if (awsProfile != null && awsProfile.isBlank()) {
            throw new BadInputException("--aws-profile is empty.\nName a profile, or leave the option out.");
        }
        for (String region : regions) {
            try {
                Ec2Keys.REGION.parse(region);
            } catch (IllegalArgumentException e) {
                throw new BadInputException(
                        "--region cannot be '" + region + "'.\nGive a region, such as us-east-1.", e);
            }
        }
    }
}
