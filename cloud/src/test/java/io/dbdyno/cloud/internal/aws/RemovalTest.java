package io.dbdyno.cloud.internal.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.DbdynoException;
import io.dbdyno.cloud.internal.fleet.Account;
import io.dbdyno.cloud.internal.fleet.Role;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.ec2.model.TerminateInstancesRequest;

class RemovalTest {
    private static final String ANYTHING = "anything tagged dbdyno:fleet=" + AwsFixture.FLEET;

    private AwsFixture scene;
    private FakeEc2 fake;

    @BeforeEach
    void start(@TempDir Path cache) {
        scene = new AwsFixture(cache);
        fake = scene.fake;
    }

    @Test
    void aLaterProcessRemovesEverythingInOrderDespiteAnInterruptAndThrottling() throws Exception {
        fake.resources.volumesOutliveMachines = true;
        scene.launch();
        fake.failAction("TerminateInstances", 40, "RequestLimitExceeded", FakeEc2.When.BEFORE);
        fake.failAction("DeleteSecurityGroup", 20, "DependencyViolation", FakeEc2.When.BEFORE);
        Thread.currentThread().interrupt();
        Account.Remains remains = fake.account(scene.context).remove(AwsFixture.FLEET);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(remains).isEqualTo(Account.Remains.NONE);
        assertThat(fake.left()).isEmpty();
        assertThat(fake.calls().stream()
                        .filter(action -> action.matches("Terminate.*|Delete.*"))
                        .distinct())
                .containsExactly("TerminateInstances", "DeleteVolume", "DeleteSecurityGroup", "DeleteKeyPair");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ImportKeyPair", "CreateSecurityGroup", "RunInstances"})
    void anEmptyListingIsNotTrustedAfterAnUnclearCreation(String action) {
        fake.resources.lag = Duration.ofMinutes(2);
        fake.failAction(action, 1, FakeEc2.LOST, FakeEc2.When.AFTER);
        fake.failAction(action, "AuthFailure", FakeEc2.When.BEFORE);
        assertThatThrownBy(scene::launch).hasMessageContaining("AuthFailure");
        assertThat(fake.left()).isNotEmpty();
        scene.assertRemovesAll();
    }

    @Test
    void whatCannotBeListedIsNamedFromMemoryAndItsMachinesAreStillTerminated() throws Exception {
        scene.launch();
        List<String> all = fake.left();
        fake.fail(
                (at, request) -> request.getClass().getSimpleName().startsWith("Describe"),
                "UnauthorizedOperation",
                FakeEc2.When.BEFORE);
        Account.Remains remains = scene.account.remove(AwsFixture.FLEET);
        assertThat(remains.resources()).containsAll(all).contains(ANYTHING);
        assertThat(remains.machines()).isTrue();
        scene.pass(Duration.ofMinutes(1));
        assertThat(fake.left()).noneMatch(each -> each.startsWith("instance"));
    }

    @ParameterizedTest
    @ValueSource(strings = {FakeEc2.LOST, "RequestExpired"})
    void withoutAListingOnlyALaunchThatTriedNothingHasLeftNothing(String code) {
        fake.failFrom(1, code, FakeEc2.When.BEFORE);
        assertThatThrownBy(scene::launch).isInstanceOf(DbdynoException.class);
        assertThat(scene.account.remove(AwsFixture.FLEET)).isEqualTo(Account.Remains.NONE);
        assertThat(fake.account(scene.context).remove(AwsFixture.FLEET).resources())
                .containsExactly(ANYTHING);
    }

    @Test
    void whatMayNotBeDeletedIsNamedExactly() throws Exception {
        scene.launch();
        fake.failAction("DeleteSecurityGroup", "UnauthorizedOperation", FakeEc2.When.BEFORE);
        Account.Remains remains = scene.account.remove(AwsFixture.FLEET);
        assertThat(remains.resources()).hasSize(1).isEqualTo(fake.left());
        assertThat(remains.machines()).isFalse();
        assertThat(remains.why()).contains("DeleteSecurityGroup", "UnauthorizedOperation");
    }

    @Test
    void oneBadIdDoesNotSpareTheOtherMachine() throws Exception {
        String server = scene.launch().instances().get(Role.SERVER).id();
        fake.fail(
                (at, request) -> request instanceof TerminateInstancesRequest ending
                        && ending.instanceIds().contains(server),
                "OperationNotPermitted",
                FakeEc2.When.BEFORE);
        assertThat(scene.account.remove(AwsFixture.FLEET).resources()).contains("instance " + server);
        scene.pass(Duration.ofMinutes(1));
        assertThat(fake.left()).filteredOn(each -> each.startsWith("instance")).containsExactly("instance " + server);
    }
}
