package io.dbdyno.cloud.internal.aws;

import java.util.List;
import java.util.Locale;
import software.amazon.awssdk.services.ec2.model.Tag;

/**
 * Something with our tags, as a listing shows it.
 *
 * @param id of a key pair, its name
 * @param origin what its creation was known by before it had an id: an instance's client token, or else its kind
 */
record Resource(Kind kind, String id, String state, String origin, List<Tag> tags) {
    /** In the order of removal. */
    enum Kind {
        INSTANCE,
        VOLUME,
        SECURITY_GROUP,
        KEY_PAIR;

        String describe(String id) {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + id;
        }
    }

    String fleet() {
        return Tags.fleet(tags).orElseThrow();
    }

    /** What has ended stays listed for up to an hour. */
    boolean isGone() {
        return state.equals("terminated") || state.equals("deleted");
    }
}
