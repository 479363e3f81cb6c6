package io.dbdyno.cloud.internal.ec2;

import io.dbdyno.cloud.internal.fleet.Ec2Keys;
import io.dbdyno.cloud.internal.fleet.Fleet;
import io.dbdyno.cloud.internal.fleet.Order;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.Journal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The images and the package that a fleet was made from, so that later fleets and later runs get the same. */
record Pins(String region, List<String> images, Optional<String> serverPackage, String askedFor) {
    static Pins of(FleetTrials turn, Fleet fleet, Optional<String> serverPackage) {
        Optional<String> own = turn.order().settings().find(Ec2Keys.AMI);
        return new Pins(
                turn.region(),
                fleet.instances().values().stream()
                        .map(Fleet.Instance::image)
                        .filter(image -> !own.equals(Optional.of(image)))
                        .distinct()
                        .toList(),
                serverPackage,
                askedFor(turn));
    }

    void store(Variant variant, Journal journal) {
        journal.pin(variant, Ec2Keys.REGION, region);
        images.forEach(image -> journal.pin(variant, Ec2Keys.PINNED_AMIS, image));
        serverPackage.ifPresent(name -> journal.pin(variant, Ec2Keys.PINNED_PACKAGES, name));
    }

    /** The turn with these pins after its own. */
    FleetTrials onto(FleetTrials turn) {
        if (!turn.region().equals(region)) {
            return turn;
        }
        Settings settings = plus(
                plus(turn.order().settings(), Ec2Keys.PINNED_AMIS, images),
                Ec2Keys.PINNED_PACKAGES,
                serverPackage.filter(name -> askedFor.equals(askedFor(turn))).stream()
                        .toList());
        return new FleetTrials(new Order(settings, turn.order().volume()), region, turn.trials());
    }

    private static Settings plus(Settings settings, Key<String> key, List<String> more) {
        return settings.with(
                key.name(),
                Stream.concat(settings.list(key).stream(), more.stream())
                        .distinct()
                        .toList());
    }

    /** A package for 10.11.5 also fits 10.11, but must not be handed on to a variant that is to be compared with it. */
    private static String askedFor(FleetTrials turn) {
        Settings settings = turn.order().settings();
        return settings.find(ServerKeys.VERSION) + " " + settings.get(Ec2Keys.PACKAGE_SOURCE);
    }
}
