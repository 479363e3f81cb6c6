package io.dbdyno.internal.experiment;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profile;
import io.dbdyno.internal.trial.TrialSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static Plan plan(long seed) {
        return Planner.plan(
                Profile.EMPTY
                        .onUrl("jdbc:mariadb://127.0.0.1/db", "test")
                        .set("users", "1,2,3", "test")
                        .set("seed", "" + seed, "test"),
                new Passwords());
    }

    @Test
    void aBlockRunsEveryVariantOnceWithOneSeed() {
        List<TrialSpec> block = Schedule.block(plan(1), 1);
        assertThat(block).extracting(trial -> trial.variant().users()).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(block).extracting(TrialSpec::seed).containsOnly(block.get(0).seed());
        assertThat(Schedule.block(plan(1), 1)).isEqualTo(block);
        assertThat(Schedule.block(plan(1), 2).get(0).seed())
                .isNotEqualTo(block.get(0).seed());
        assertThat(Schedule.block(plan(2), 1).get(0).seed())
                .isNotEqualTo(block.get(0).seed());
    }

    @Test
    void everyVariantGoesFirstEquallyOften() {
        Plan plan = plan(1);
        Map<Integer, Long> firsts = IntStream.rangeClosed(1, 3000)
                .boxed()
                .collect(groupingBy(
                        block -> Schedule.block(plan, block).get(0).variant().users(), Collectors.counting()));
        assertThat(firsts.values())
                .hasSize(3)
                .allSatisfy(count -> assertThat(count).isBetween(900L, 1100L));
    }
}
