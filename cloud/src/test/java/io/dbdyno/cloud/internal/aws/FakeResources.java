package io.dbdyno.cloud.internal.aws;

import io.dbdyno.cloud.internal.fleet.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.ImportKeyPairRequest;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.InstanceBlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterfaceSpecification;
import software.amazon.awssdk.services.ec2.model.InstanceState;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.KeyPairInfo;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;
import software.amazon.awssdk.services.ec2.model.StateReason;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.TagSpecification;
import software.amazon.awssdk.services.ec2.model.Volume;

/** What exists in the fake region, and how it changes with time. */
final class FakeResources {
    final Map<String, Machine> machines = new LinkedHashMap<>();
    final Map<String, Group> groups = new LinkedHashMap<>();
    /** Each is a type, a space and a zone. */
    final Set<String> soldOut = new HashSet<>();

    int quota = 512;
    Duration lag = Duration.ofSeconds(3);
    String publicPrefix = "127.0.1.";
    String privatePrefix = "127.0.2.";
    boolean volumesOutliveMachines;
    /** The state reason with which new machines end at once. */
    @Nullable
    String doom;

    private final Time time;
    private final FakeCatalog catalog;
    private final Map<String, Disk> disks = new LinkedHashMap<>();
    private final Map<String, Pair> pairs = new LinkedHashMap<>();
    private int serial;

    static final class Machine {
        final Instance shown;
        final RunInstancesRequest request;
        final Instant born;
        Instant ended = Instant.MAX;

        Machine(Instance shown, RunInstancesRequest request, Instant born) {
            this.shown = shown;
            this.request = request;
            this.born = born;
        }
    }

    record Group(String id, String name, String vpc, List<Tag> tags, List<IpPermission> rules, Instant born) {}

    private record Disk(String id, Machine machine, boolean diesWithIt, List<Tag> tags) {}

    private record Pair(String name, List<Tag> tags, Instant born) {}

    FakeResources(Time time, FakeCatalog catalog) {
        this.time = time;
        this.catalog = catalog;
    }

    List<String> left() {
        return Stream.of(
                        machines.values().stream()
                                .filter(each -> !isOver(each))
                                .map(each -> "instance " + each.shown.instanceId()),
                        existingDisks().map(each -> "volume " + each.id()),
                        groups.keySet().stream().map(id -> "security group " + id),
                        pairs.keySet().stream().map(name -> "key pair " + name))
                .flatMap(each -> each)
                .toList();
    }

    Instance run(RunInstancesRequest request) {
        InstanceNetworkInterfaceSpecification network =
                request.networkInterfaces().get(0);
        String zone = catalog.subnet(network.subnetId()).availabilityZone();
        for (Machine earlier : machines.values()) {
            if (request.clientToken() != null
                    && request.clientToken().equals(earlier.request.clientToken())
                    && zone.equals(earlier.shown.placement().availabilityZone())) {
                require(earlier.request.equals(request), "IdempotentParameterMismatch");
                return show(earlier);
            }
        }
        String type = request.instanceTypeAsString();
        network.groups().forEach(this::group);
        require(
                request.keyName() == null
                        || (pairs.containsKey(request.keyName())
                                && isVisible(pairs.get(request.keyName()).born())),
                "InvalidKeyPair.NotFound");
        require(!catalog.notOffered.contains(type + " " + zone), "Unsupported");
        require(!soldOut.contains(type + " " + zone), "InsufficientInstanceCapacity");
        int vcpus = catalog.type(type).vCpuInfo().defaultVCpus();
        require(
                vcpus
                                + machines.values().stream()
                                        .filter(each -> !isOver(each))
                                        .mapToInt(each ->
                                                2 * each.shown.cpuOptions().coreCount())
                                        .sum()
                        <= quota,
                "VcpuLimitExceeded");
        List<InstanceBlockDeviceMapping> mappings = request.blockDeviceMappings().stream()
                .map(each -> InstanceBlockDeviceMapping.builder()
                        .deviceName(each.deviceName())
                        .ebs(ebs -> ebs.volumeId(id("vol"))
                                .deleteOnTermination(each.ebs().deleteOnTermination()))
                        .build())
                .toList();
        Instance shown = Instance.builder()
                .instanceId(id("i"))
                .instanceType(type)
                .imageId(request.imageId())
                .clientToken(request.clientToken())
                .placement(place -> place.availabilityZone(zone))
                .cpuOptions(cpu -> cpu.coreCount(vcpus / 2).threadsPerCore(2))
                .privateIpAddress(privatePrefix + (machines.size() % 250 + 1))
                .publicIpAddress(
                        Boolean.TRUE.equals(network.associatePublicIpAddress())
                                ? publicPrefix + (machines.size() % 250 + 1)
                                : null)
                .stateReason(
                        doom == null
                                ? null
                                : StateReason.builder()
                                        .code(doom)
                                        .message("AWS's own words")
                                        .build())
                .blockDeviceMappings(mappings)
                .tags(tags(request.tagSpecifications(), ResourceType.INSTANCE))
                .build();
        Machine machine = new Machine(shown, request, time.now());
        machine.ended = doom == null ? Instant.MAX : time.now();
        machines.put(shown.instanceId(), machine);
        mappings.forEach(each -> disks.put(
                each.ebs().volumeId(),
                new Disk(
                        each.ebs().volumeId(),
                        machine,
                        Boolean.TRUE.equals(each.ebs().deleteOnTermination()) && !volumesOutliveMachines,
                        tags(request.tagSpecifications(), ResourceType.VOLUME))));
        return show(machine);
    }

    String foreign(String type, Map<String, String> tags) {
        List<Tag> all = tags.entrySet().stream()
                .map(tag ->
                        Tag.builder().key(tag.getKey()).value(tag.getValue()).build())
                .toList();
        Machine made = machines.get(run(RunInstancesRequest.builder()
                        .instanceType(type)
                        .networkInterfaces(InstanceNetworkInterfaceSpecification.builder()
                                .subnetId("subnet-000000ff")
                                .build())
                        .tagSpecifications(TagSpecification.builder()
                                .resourceType(ResourceType.INSTANCE)
                                .tags(all)
                                .build())
                        .build())
                .instanceId());
        machines.put(made.shown.instanceId(), new Machine(made.shown, made.request, Instant.EPOCH));
        return made.shown.instanceId();
    }

    void terminate(List<String> ids) {
        ids.forEach(id ->
                require(machines.containsKey(id) && isVisible(machines.get(id).born), "InvalidInstanceID.NotFound"));
        ids.stream()
                .map(machines::get)
                .filter(each -> each.ended.equals(Instant.MAX))
                .forEach(each -> each.ended = time.now());
    }

    List<Instance> instances() {
        return machines.values().stream()
                .filter(each -> isVisible(each.born))
                .map(this::show)
                .toList();
    }

    List<Volume> volumes() {
        return existingDisks()
                .filter(each -> isVisible(each.machine().born))
                .map(each -> Volume.builder()
                        .volumeId(each.id())
                        .tags(each.tags())
                        .state(isOver(each.machine()) ? "available" : "in-use")
                        .build())
                .toList();
    }

    void deleteVolume(String id) {
        require(existingDisks().anyMatch(each -> each.id().equals(id)), "InvalidVolume.NotFound");
        require(isOver(disks.get(id).machine()), "VolumeInUse");
        disks.remove(id);
    }

    String createGroup(String name, String vpc, List<TagSpecification> tags) {
        require(groups.values().stream().noneMatch(each -> each.name().equals(name)), "InvalidGroup.Duplicate");
        String id = id("sg");
        groups.put(
                id,
                new Group(
                        id,
                        name,
                        vpc,
                        new ArrayList<>(tags(tags, ResourceType.SECURITY_GROUP)),
                        new ArrayList<>(),
                        time.now()));
        return id;
    }

    Group group(String id) {
        require(groups.containsKey(id) && isVisible(groups.get(id).born()), "InvalidGroup.NotFound");
        return groups.get(id);
    }

    List<SecurityGroup> securityGroups() {
        return groups.values().stream()
                .filter(each -> isVisible(each.born()))
                .map(each -> SecurityGroup.builder()
                        .groupId(each.id())
                        .groupName(each.name())
                        .vpcId(each.vpc())
                        .tags(each.tags())
                        .ipPermissions(each.rules())
                        .build())
                .toList();
    }

    void deleteGroup(String id) {
        group(id);
        require(
                machines.values().stream()
                        .noneMatch(each ->
                                each.request.networkInterfaces().get(0).groups().contains(id)
                                        && !isPast(each.ended, 40)),
                "DependencyViolation");
        groups.remove(id);
    }

    void importKey(ImportKeyPairRequest request) {
        require(
                pairs.putIfAbsent(
                                request.keyName(),
                                new Pair(
                                        request.keyName(),
                                        tags(request.tagSpecifications(), ResourceType.KEY_PAIR),
                                        time.now()))
                        == null,
                "InvalidKeyPair.Duplicate");
    }

    List<KeyPairInfo> keyPairs() {
        return pairs.values().stream()
                .filter(each -> isVisible(each.born()))
                .map(each -> KeyPairInfo.builder()
                        .keyName(each.name())
                        .tags(each.tags())
                        .build())
                .toList();
    }

    /** Like AWS, it reports no error for a name that it does not know. */
    void deleteKey(String name) {
        pairs.values().removeIf(each -> each.name().equals(name) && isVisible(each.born()));
    }

    static void require(boolean condition, String code) {
        if (!condition) {
            throw FakeEc2.error(code);
        }
    }

    private Instance show(Machine machine) {
        String state = isOver(machine)
                ? "terminated"
                : isPast(machine.ended, 0) ? "shutting-down" : isPast(machine.born, 20) ? "running" : "pending";
        Instance.Builder shown = machine.shown.toBuilder()
                .state(InstanceState.builder().name(state).build());
        return (state.equals("running") ? shown : shown.publicIpAddress(null).blockDeviceMappings(List.of())).build();
    }

    private Stream<Disk> existingDisks() {
        return disks.values().stream().filter(each -> !each.diesWithIt() || !isOver(each.machine()));
    }

    private boolean isOver(Machine machine) {
        return isPast(machine.ended, 30);
    }

    private boolean isVisible(Instant born) {
        return isPast(born, lag.toSeconds());
    }

    private boolean isPast(Instant start, long seconds) {
        return !time.now().minusSeconds(seconds).isBefore(start);
    }

    private String id(String prefix) {
        return "%s-%017x".formatted(prefix, ++serial);
    }

    private static List<Tag> tags(List<TagSpecification> all, ResourceType type) {
        return all.stream()
                .filter(each -> each.resourceType() == type)
                .flatMap(each -> each.tags().stream())
                .toList();
    }
}
