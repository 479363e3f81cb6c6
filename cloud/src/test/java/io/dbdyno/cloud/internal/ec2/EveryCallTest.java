package io.dbdyno.cloud.internal.ec2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dbdyno.DbdynoException;
import io.dbdyno.cloud.internal.aws.FakeEc2;
import io.dbdyno.internal.plan.Profile;
import io.dbdyno.internal.target.LeftBehindException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whichever call to AWS fails in a run, nothing is left, or the output says what is and how to remove it. */
class EveryCallTest {
    private static final Profile PROFILE = Ec2Fixture.profile("m6i.2xlarge");

    @TempDir
    Path cache;

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("UnauthorizedOperation", FakeEc2.When.BEFORE),
                Arguments.of("InternalError", FakeEc2.When.BEFORE),
                Arguments.of("RequestLimitExceeded", FakeEc2.When.BEFORE),
                Arguments.of("RequestExpired", FakeEc2.When.BEFORE),
                Arguments.of(FakeEc2.LOST, FakeEc2.When.BEFORE),
                Arguments.of(FakeEc2.LOST, FakeEc2.When.AFTER));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void oneFailingCallLeavesNothingUnnamed(String code, FakeEc2.When when) throws InterruptedException {
        eachCall(when, (ec2, call) -> ec2.failCall(call, code, when));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void anAccountThatFailsForGoodLeavesNothingUnnamed(String code, FakeEc2.When when) throws InterruptedException {
        eachCall(when, (ec2, call) -> ec2.failFrom(call, code, when));
    }

    private void eachCall(FakeEc2.When when, ObjIntConsumer<FakeEc2> fault) throws InterruptedException {
        Ec2Fixture sound = new Ec2Fixture(cache);
        sound.run(PROFILE);
        List<String> calls = sound.ec2.calls();
        assertThat(calls).contains("RunInstances", "TerminateInstances");

        for (int call = 1; call <= calls.size(); call++) {
            Ec2Fixture stage = new Ec2Fixture(cache);
            String foreign = "instance " + stage.ec2.addForeign("m5.2xlarge", Map.of("Name", "production"));
            List<String> before = stage.ec2.left();
            fault.accept(stage.ec2, call);

            Throwable failure = catchThrowable(() -> stage.run(PROFILE));

            String which = "call " + call + ", " + calls.get(call - 1) + ": " + failure;
            List<String> left = stage.ec2.left().stream()
                    .filter(resource -> !before.contains(resource))
                    .toList();
            assertThat(stage.ec2.left()).as(which).contains(foreign);
            if (failure == null) {
                assertThat(stage.records).as(which).hasSize(2);
                assertThat(left).as(which).isEmpty();
                continue;
            }
            assertThat(failure).as(which).isInstanceOf(DbdynoException.class);
            if (!left.isEmpty()) {
                String said = LeftBehindException.in(failure)
                        .map(Throwable::getMessage)
                        .orElse("");
                assertThat(said).as(which).contains("cloud cleanup --region us-east-1 --fleet dbdyno-");
                // No id is known for what a lost answer created, or for the volumes of an instance never listed.
                boolean byTag = said.contains("anything tagged");
                assertThat(left)
                        .as(which + "\n" + said)
                        .allMatch(resource -> said.contains(resource)
                                || (byTag && (when == FakeEc2.When.AFTER || resource.startsWith("volume"))));
                stage.ec2.heal();
                stage.ec2.account(stage.context).remove(said.substring(said.lastIndexOf("dbdyno-")));
                assertThat(stage.ec2.left())
                        .as("after the named command, " + which)
                        .containsExactlyInAnyOrderElementsOf(before);
            }
        }
    }
}
