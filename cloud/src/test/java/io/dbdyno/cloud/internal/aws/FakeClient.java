package io.dbdyno.cloud.internal.aws;

import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.AuthorizeSecurityGroupIngressRequest;
import software.amazon.awssdk.services.ec2.model.AuthorizeSecurityGroupIngressResponse;
import software.amazon.awssdk.services.ec2.model.CreateSecurityGroupRequest;
import software.amazon.awssdk.services.ec2.model.CreateSecurityGroupResponse;
import software.amazon.awssdk.services.ec2.model.CreateTagsRequest;
import software.amazon.awssdk.services.ec2.model.CreateTagsResponse;
import software.amazon.awssdk.services.ec2.model.DeleteKeyPairRequest;
import software.amazon.awssdk.services.ec2.model.DeleteKeyPairResponse;
import software.amazon.awssdk.services.ec2.model.DeleteSecurityGroupRequest;
import software.amazon.awssdk.services.ec2.model.DeleteSecurityGroupResponse;
import software.amazon.awssdk.services.ec2.model.DeleteVolumeRequest;
import software.amazon.awssdk.services.ec2.model.DeleteVolumeResponse;
import software.amazon.awssdk.services.ec2.model.DescribeImagesRequest;
import software.amazon.awssdk.services.ec2.model.DescribeImagesResponse;
import software.amazon.awssdk.services.ec2.model.DescribeInstanceTypeOfferingsRequest;
import software.amazon.awssdk.services.ec2.model.DescribeInstanceTypeOfferingsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeInstanceTypesRequest;
import software.amazon.awssdk.services.ec2.model.DescribeInstanceTypesResponse;
import software.amazon.awssdk.services.ec2.model.DescribeInstancesRequest;
import software.amazon.awssdk.services.ec2.model.DescribeInstancesResponse;
import software.amazon.awssdk.services.ec2.model.DescribeKeyPairsRequest;
import software.amazon.awssdk.services.ec2.model.DescribeKeyPairsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeRegionsRequest;
import software.amazon.awssdk.services.ec2.model.DescribeRegionsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeSecurityGroupsRequest;
import software.amazon.awssdk.services.ec2.model.DescribeSecurityGroupsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeSubnetsRequest;
import software.amazon.awssdk.services.ec2.model.DescribeSubnetsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeVolumesRequest;
import software.amazon.awssdk.services.ec2.model.DescribeVolumesResponse;
import software.amazon.awssdk.services.ec2.model.Ec2Request;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.ImportKeyPairRequest;
import software.amazon.awssdk.services.ec2.model.ImportKeyPairResponse;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.Region;
import software.amazon.awssdk.services.ec2.model.Reservation;
import software.amazon.awssdk.services.ec2.model.RevokeSecurityGroupIngressRequest;
import software.amazon.awssdk.services.ec2.model.RevokeSecurityGroupIngressResponse;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;
import software.amazon.awssdk.services.ec2.model.RunInstancesResponse;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.TerminateInstancesRequest;
import software.amazon.awssdk.services.ec2.model.TerminateInstancesResponse;

/** The fake region's API: filters and pages. Any other action is unsupported. */
final class FakeClient implements Ec2Client {
    private static final int PAGE = 2;

    private final FakeEc2 fake;

    FakeClient(FakeEc2 fake) {
        this.fake = fake;
    }

    @Override
    public String serviceName() {
        return "ec2";
    }

    @Override
    public void close() {}

    @Override
    public DescribeRegionsResponse describeRegions(DescribeRegionsRequest request) {
        return fake.serve(
                request,
                () -> DescribeRegionsResponse.builder()
                        .regions(
                                Region.builder().regionName(FakeEc2.REGION).build(),
                                Region.builder().regionName("eu-west-1").build())
                        .build());
    }

    @Override
    public DescribeInstanceTypesResponse describeInstanceTypes(DescribeInstanceTypesRequest request) {
        return fake.serve(
                request,
                () -> DescribeInstanceTypesResponse.builder()
                        .instanceTypes(request.instanceTypesAsStrings().stream()
                                .map(fake.catalog::type)
                                .toList())
                        .build());
    }

    @Override
    public DescribeInstanceTypeOfferingsResponse describeInstanceTypeOfferings(
            DescribeInstanceTypeOfferingsRequest request) {
        return fake.serve(
                request,
                () -> page(
                        fake.catalog.offerings(request.filters().get(0).values()),
                        request.nextToken(),
                        (items, next) -> DescribeInstanceTypeOfferingsResponse.builder()
                                .instanceTypeOfferings(items)
                                .nextToken(next)
                                .build()));
    }

    @Override
    public DescribeImagesResponse describeImages(DescribeImagesRequest request) {
        return fake.serve(
                request,
                () -> page(
                        fake.catalog.images(request),
                        request.nextToken(),
                        (items, next) -> DescribeImagesResponse.builder()
                                .images(items)
                                .nextToken(next)
                                .build()));
    }

    @Override
    public DescribeSubnetsResponse describeSubnets(DescribeSubnetsRequest request) {
        return fake.serve(
                request,
                () -> page(
                        request.hasSubnetIds()
                                ? request.subnetIds().stream()
                                        .map(fake.catalog::subnet)
                                        .toList()
                                : fake.catalog.subnets,
                        request.nextToken(),
                        (items, next) -> DescribeSubnetsResponse.builder()
                                .subnets(items)
                                .nextToken(next)
                                .build()));
    }

    @Override
    public DescribeInstancesResponse describeInstances(DescribeInstancesRequest request) {
        return fake.serve(
                request,
                () -> page(
                        fake.resources.instances().stream()
                                .filter(each -> passes(
                                        request.filters(),
                                        each.tags(),
                                        each.state().nameAsString()))
                                .map(each ->
                                        Reservation.builder().instances(each).build())
                                .toList(),
                        request.nextToken(),
                        (items, next) -> DescribeInstancesResponse.builder()
                                .reservations(items)
                                .nextToken(next)
                                .build()));
    }

    @Override
    public DescribeVolumesResponse describeVolumes(DescribeVolumesRequest request) {
        return fake.serve(
                request,
                () -> page(
                        fake.resources.volumes().stream()
                                .filter(each -> passes(request.filters(), each.tags(), ""))
                                .toList(),
                        request.nextToken(),
                        (items, next) -> DescribeVolumesResponse.builder()
                                .volumes(items)
                                .nextToken(next)
                                .build()));
    }

    @Override
    public DescribeSecurityGroupsResponse describeSecurityGroups(DescribeSecurityGroupsRequest request) {
        return fake.serve(request, () -> {
            request.groupIds().forEach(fake.resources::group);
            return page(
                    fake.resources.securityGroups().stream()
                            .filter(each -> passes(request.filters(), each.tags(), "")
                                    && (!request.hasGroupIds()
                                            || request.groupIds().contains(each.groupId())))
                            .toList(),
                    request.nextToken(),
                    (items, next) -> DescribeSecurityGroupsResponse.builder()
                            .securityGroups(items)
                            .nextToken(next)
                            .build());
        });
    }

    @Override
    public DescribeKeyPairsResponse describeKeyPairs(DescribeKeyPairsRequest request) {
        return fake.serve(
                request,
                () -> DescribeKeyPairsResponse.builder()
                        .keyPairs(fake.resources.keyPairs().stream()
                                .filter(each -> passes(request.filters(), each.tags(), ""))
                                .toList())
                        .build());
    }

    @Override
    public ImportKeyPairResponse importKeyPair(ImportKeyPairRequest request) {
        return change(
                request,
                () -> fake.resources.importKey(request),
                ImportKeyPairResponse.builder().keyName(request.keyName()).build());
    }

    @Override
    public CreateSecurityGroupResponse createSecurityGroup(CreateSecurityGroupRequest request) {
        return fake.serve(
                request,
                () -> CreateSecurityGroupResponse.builder()
                        .groupId(fake.resources.createGroup(
                                request.groupName(), request.vpcId(), request.tagSpecifications()))
                        .build());
    }

    @Override
    public AuthorizeSecurityGroupIngressResponse authorizeSecurityGroupIngress(
            AuthorizeSecurityGroupIngressRequest request) {
        return change(
                request,
                () -> {
                    List<IpPermission> rules =
                            fake.resources.group(request.groupId()).rules();
                    FakeResources.require(
                            Collections.disjoint(rules, request.ipPermissions()), "InvalidPermission.Duplicate");
                    rules.addAll(request.ipPermissions());
                },
                AuthorizeSecurityGroupIngressResponse.builder().build());
    }

    @Override
    public RevokeSecurityGroupIngressResponse revokeSecurityGroupIngress(RevokeSecurityGroupIngressRequest request) {
        return change(
                request,
                () -> FakeResources.require(
                        fake.resources.group(request.groupId()).rules().removeAll(request.ipPermissions()),
                        "InvalidPermission.NotFound"),
                RevokeSecurityGroupIngressResponse.builder().build());
    }

    @Override
    public RunInstancesResponse runInstances(RunInstancesRequest request) {
        return fake.serve(
                request,
                () -> RunInstancesResponse.builder()
                        .instances(fake.resources.run(request))
                        .build());
    }

    @Override
    public CreateTagsResponse createTags(CreateTagsRequest request) {
        return change(
                request,
                () -> request.tags().forEach(tag -> {
                    List<Tag> tags =
                            fake.resources.group(request.resources().get(0)).tags();
                    tags.removeIf(old -> old.key().equals(tag.key()));
                    tags.add(tag);
                }),
                CreateTagsResponse.builder().build());
    }

    @Override
    public TerminateInstancesResponse terminateInstances(TerminateInstancesRequest request) {
        return change(
                request,
                () -> fake.resources.terminate(request.instanceIds()),
                TerminateInstancesResponse.builder().build());
    }

    @Override
    public DeleteVolumeResponse deleteVolume(DeleteVolumeRequest request) {
        return change(
                request,
                () -> fake.resources.deleteVolume(request.volumeId()),
                DeleteVolumeResponse.builder().build());
    }

    @Override
    public DeleteSecurityGroupResponse deleteSecurityGroup(DeleteSecurityGroupRequest request) {
        return change(
                request,
                () -> fake.resources.deleteGroup(request.groupId()),
                DeleteSecurityGroupResponse.builder().build());
    }

    @Override
    public DeleteKeyPairResponse deleteKeyPair(DeleteKeyPairRequest request) {
        return change(
                request,
                () -> fake.resources.deleteKey(request.keyName()),
                DeleteKeyPairResponse.builder().build());
    }

    private <R> R change(Ec2Request request, Runnable effect, R answer) {
        return fake.serve(request, () -> {
            effect.run();
            return answer;
        });
    }

    private static boolean passes(List<Filter> filters, List<Tag> tags, String state) {
        return filters.stream()
                .allMatch(filter -> filter.name().equals("instance-state-name")
                        ? filter.values().contains(state)
                        : tags.stream()
                                .anyMatch(tag -> filter.name().equals("tag:" + tag.key())
                                        && filter.values().contains(tag.value())));
    }

    private static <T, R> R page(List<T> all, @Nullable String token, BiFunction<List<T>, String, R> answer) {
        int from = Math.min(all.size(), token == null ? 0 : Integer.parseInt(token));
        int to = Math.min(all.size(), from + PAGE);
        return answer.apply(all.subList(from, to), to < all.size() ? String.valueOf(to) : null);
    }
}
