package io.dbdyno.cloud.internal.fleet;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The running machines of one order.
 *
 * @param id such as {@code dbdyno-3f9c0a71b2e4}; every resource of the fleet is tagged with it
 */
public record Fleet(String id, String zone, Map<Role, Instance> instances) {
    /**
     * One machine.
     *
     * @param address where SSH reaches it
     * @param dataVolume the server's, such as {@code vol-0123abcd}
     * @param bursts whether its type's EBS limits are higher for 30 minutes a day than for the rest
     */
    public record Instance(
            String id,
            String type,
            String image,
            String address,
            String privateAddress,
            @Nullable String dataVolume,
            boolean bursts) {}
}
