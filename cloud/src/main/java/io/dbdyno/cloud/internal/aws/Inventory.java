package io.dbdyno.cloud.internal.aws;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;
import software.amazon.awssdk.services.ec2.model.Tag;

/** Lists what has our tags: of one fleet, or of all. The tags are checked again here, whatever the filter let by. */
record Inventory(Calls calls, Optional<String> fleet) {
    Inventory(Calls calls, String fleet) {
        this(calls, Optional.of(fleet));
    }

    List<Resource> all() throws InterruptedException {
        List<Resource> all = new ArrayList<>();
        for (Resource.Kind kind : Resource.Kind.values()) {
            all.addAll(of(kind));
        }
        return all;
    }

    List<Resource> of(Resource.Kind kind) throws InterruptedException {
        Stream<Resource> found = switch (kind) {
            case INSTANCE ->
                instances().stream()
                        .map(each -> new Resource(
                                kind,
                                each.instanceId(),
                                each.state().nameAsString(),
                                requireNonNullElse(each.clientToken(), ""),
                                each.tags()));
            case VOLUME ->
                calls
                        .list(
                                "DescribeVolumes",
                                ec2 -> ec2.describeVolumesPaginator(request -> request.filters(filters()))
                                        .volumes())
                        .stream()
                        .map(each ->
                                new Resource(kind, each.volumeId(), each.stateAsString(), kind.name(), each.tags()));
            case SECURITY_GROUP ->
                groups().stream().map(each -> new Resource(kind, each.groupId(), "", kind.name(), each.tags()));
            case KEY_PAIR ->
                calls
                        .call("DescribeKeyPairs", ec2 -> ec2.describeKeyPairs(request -> request.filters(filters())))
                        .keyPairs()
                        .stream()
                        .map(each -> new Resource(kind, each.keyName(), "", kind.name(), each.tags()));
        };
        return found.filter(each -> isOurs(each.tags())).toList();
    }

    /** In every state. */
    List<Instance> instances() throws InterruptedException {
        return anyInstances(calls, filters()).stream()
                .filter(each -> isOurs(each.tags()))
                .toList();
    }

    List<SecurityGroup> groups() throws InterruptedException {
        return calls
                .list(
                        "DescribeSecurityGroups",
                        ec2 -> ec2.describeSecurityGroupsPaginator(request -> request.filters(filters()))
                                .securityGroups())
                .stream()
                .filter(each -> isOurs(each.tags()))
                .toList();
    }

    /** Whoever owns them. */
    static List<Instance> anyInstances(Calls calls, List<Filter> filters) throws InterruptedException {
        return calls
                .list(
                        "DescribeInstances",
                        ec2 -> ec2.describeInstancesPaginator(
                                        request -> request.filters(filters).maxResults(1000))
                                .reservations())
                .stream()
                .flatMap(reservation -> reservation.instances().stream())
                .toList();
    }

    private List<Filter> filters() {
        return List.of(fleet.map(id -> Calls.filter("tag:" + Tags.FLEET, id))
                .orElse(Calls.filter("tag:" + Tags.OURS, "true")));
    }

    private boolean isOurs(List<Tag> tags) {
        Optional<String> tagged = Tags.fleet(tags);
        return tagged.isPresent() && (fleet.isEmpty() || fleet.equals(tagged));
    }
}
