package io.dbdyno.cloud.internal.price;

import static java.util.Objects.requireNonNull;

import io.dbdyno.cloud.internal.fleet.Ec2Keys;
import io.dbdyno.cloud.internal.fleet.Order;
import io.dbdyno.cloud.internal.fleet.Volume;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** AWS's on-demand list prices in dollars per hour, for RHEL in us-east-1. */
public final class Prices {
    public static final String SOURCE = "on-demand list prices for us-east-1 as of 2026-07-20";

    private static final String REGION = "us-east-1";
    private static final double HOURS_A_MONTH = 720;
    private static final double PUBLIC_ADDRESS = 0.005;
    private static final Pattern TYPE = Pattern.compile("(\\w+)\\.(medium|large|(\\d{0,2})xlarge)");

    /** Linux on a 2xlarge. Within a family the price goes with the vCPUs. */
    private static final Map<String, Double> EIGHT_VCPUS = Map.of(
            "m5", 0.384, "m5n", 0.476, "m6i", 0.384, "m6a", 0.3456, "m7i", 0.4032, "m7g", 0.3264, "m8g", 0.35904);

    private Prices() {}

    /** The server with its data volume, or what {@code target.price-per-hour} says. Empty if it is not known. */
    public static Optional<Double> server(Order order, String region) {
        return order.volume()
                .flatMap(volume -> order.settings()
                        .find(Keys.PRICE)
                        .or(() -> instance(order.settings().get(Ec2Keys.INSTANCE_TYPE), region)
                                .map(price -> price + volume(volume))));
    }

    /** All of an order: machines, volumes and addresses. */
    public static Optional<Double> fleet(Order order, String region) {
        Settings settings = order.settings();
        double each =
                volume(new Volume(Volume.Type.GP3, Order.ROOT_GIB, Volume.INCLUDED_IOPS, Volume.INCLUDED_THROUGHPUT))
                        + (settings.get(Ec2Keys.PRIVATE) ? 0 : PUBLIC_ADDRESS);
        Optional<Double> server = order.volume().isEmpty() ? Optional.of(0.0) : server(order, region);
        return settings.find(Ec2Keys.CLIENT_PRICE)
                .or(() -> instance(settings.get(Ec2Keys.CLIENT_TYPE), region))
                .flatMap(client -> server.map(
                        price -> price + client + each * order.types().size()));
    }

    public static Optional<Double> instance(String type, String region) {
        Matcher parts = TYPE.matcher(type);
        if (!region.equals(REGION) || !parts.matches() || !EIGHT_VCPUS.containsKey(parts.group(1))) {
            return Optional.empty();
        }
        int vcpus = switch (parts.group(2)) {
            case "medium" -> 1;
            case "large" -> 2;
            case "xlarge" -> 4;
            default -> 4 * Integer.parseInt(parts.group(3));
        };
        double linux = requireNonNull(EIGHT_VCPUS.get(parts.group(1))) / 8;
        double rhel = vcpus <= 8 ? 0.0144 : 0.0108;
        // RHEL's rate from 128 vCPUs up is not known.
        return vcpus < 128 ? Optional.of(vcpus * (linux + rhel)) : Optional.empty();
    }

    public static double volume(Volume volume) {
        int iops = volume.iops();
        double monthly = switch (volume.type()) {
            case GP3 ->
                0.08 * volume.gib()
                        + 0.005 * (iops - Volume.INCLUDED_IOPS)
                        + 0.04 * (volume.throughput() - Volume.INCLUDED_THROUGHPUT);
            case IO1 -> 0.125 * volume.gib() + 0.065 * iops;
            case IO2 ->
                0.125 * volume.gib()
                        + 0.065 * Math.min(iops, 32_000)
                        + 0.046 * Math.min(32_000, Math.max(0, iops - 32_000))
                        + 0.032 * Math.max(0, iops - 64_000);
        };
        return monthly / HOURS_A_MONTH;
    }

    public static String dollars(double amount) {
        return String.format(Locale.ROOT, "$%,.2f", amount);
    }
}
