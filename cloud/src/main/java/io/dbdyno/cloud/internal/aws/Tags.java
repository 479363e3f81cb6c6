package io.dbdyno.cloud.internal.aws;

import io.dbdyno.cloud.internal.fleet.FleetFolder;
import io.dbdyno.cloud.internal.fleet.Role;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.TagSpecification;

/** The tags by which a resource is known to be ours. */
record Tags(String fleet, Instant deadline, Instant now) {
    static final String OURS = "dbdyno:managed";
    static final String FLEET = "dbdyno:fleet";
    static final String ROLE = "dbdyno:role";
    static final String DEADLINE = "dbdyno:deadline";
    static final String BEAT = "dbdyno:beat";

    /** For what the whole fleet shares. */
    TagSpecification on(ResourceType type) {
        return on(type, "fleet", fleet);
    }

    TagSpecification on(ResourceType type, Role role) {
        return on(type, role.word(), fleet + "-" + role.word());
    }

    private TagSpecification on(ResourceType type, String role, String name) {
        return TagSpecification.builder()
                .resourceType(type)
                .tags(
                        tag(OURS, "true"),
                        tag(FLEET, fleet),
                        tag(ROLE, role),
                        tag(DEADLINE, deadline.toString()),
                        beat(now),
                        tag("Name", name))
                .build();
    }

    static Tag beat(Instant now) {
        return tag(BEAT, now.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    /** Empty unless the tags are ours, with a well-formed id. */
    static Optional<String> fleet(List<Tag> tags) {
        return value(tags, FLEET)
                .filter(FleetFolder.ID.asMatchPredicate())
                .filter(id -> value(tags, OURS).equals(Optional.of("true")));
    }

    static Optional<String> value(List<Tag> tags, String key) {
        return tags.stream().filter(tag -> key.equals(tag.key())).findFirst().map(Tag::value);
    }

    static Optional<Instant> instant(List<Tag> tags, String key) {
        try {
            return value(tags, key).map(Instant::parse);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static Tag tag(String key, String value) {
        return Tag.builder().key(key).value(value).build();
    }
}
