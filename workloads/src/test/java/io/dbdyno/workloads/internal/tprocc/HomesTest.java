package io.dbdyno.workloads.internal.tprocc;

import static io.dbdyno.workloads.internal.tprocc.TproccOptions.WarehouseChoice.ALL;
import static io.dbdyno.workloads.internal.tprocc.TproccOptions.WarehouseChoice.DISTINCT;
import static io.dbdyno.workloads.internal.tprocc.TproccOptions.WarehouseChoice.RANDOM;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HomesTest {
    @Test
    void distinctHomesAreNotSharedWhileTheyLast() {
        assertThat(new Homes(DISTINCT, 2000, 96, 1).used()).hasSize(96);
    }

    @Test
    void distinctHomesAreSharedEvenlyAmongMoreUsers() {
        Homes homes = new Homes(DISTINCT, 4, 10, 1);
        int[] users = new int[5];
        IntStream.range(0, 10).forEach(user -> users[homes.of(user)[0]]++);
        assertThat(users).containsExactly(0, 3, 3, 2, 2);
    }

    @Test
    void randomHomesCollideAsIndependentDrawsDo() {
        // n draws from n leave n(1 - 1/e) = 632 different values, with a standard deviation of 10.
        assertThat(new Homes(RANDOM, 1000, 1000, 7).used())
                .hasSizeBetween(592, 672)
                .allMatch(id -> id >= 1 && id <= 1000);
    }

    @Test
    void randomHomesFollowTheSeed() {
        assertThat(new Homes(RANDOM, 1000, 8, 7).used())
                .isEqualTo(new Homes(RANDOM, 1000, 8, 7).used())
                .isNotEqualTo(new Homes(RANDOM, 1000, 8, 8).used());
    }

    @Test
    void allWarehousesAreDealtOutAndTheLastRoundWraps() {
        Homes homes = new Homes(ALL, 10, 4, 1);
        assertThat(homes.of(0)).containsExactly(1, 5, 9);
        assertThat(homes.of(3)).containsExactly(4, 8, 2);
        assertThat(homes.used()).hasSize(10);
        assertThat(new Homes(ALL, 2, 5, 1).of(4)).containsExactly(1);
    }
}
