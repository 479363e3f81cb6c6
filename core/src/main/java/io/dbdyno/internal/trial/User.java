package io.dbdyno.internal.trial;

import io.dbdyno.internal.workload.Weights;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One virtual user: the workload's state for it, and the transaction that it has drawn. */
final class User<U> {
    private final WorkloadDriver<U, ?> driver;
    private final U state;
    private final @Nullable Weights mix;
    private final SplittableRandom random;
    private int type;

    /** The random source is the harness's, so that a load shape does not change the workload's inputs. */
    User(WorkloadDriver<U, ?> driver, U state, @Nullable Weights mix, SplittableRandom random) {
        this.driver = driver;
        this.state = state;
        this.mix = mix;
        this.random = random;
    }

    /** Draws the next transaction and its inputs, and gives its type. */
    int draw() {
        if (mix == null) {
            type = driver.next(state);
        } else {
            type = mix.draw(random);
            driver.choose(state, type);
        }
        return type;
    }

    int type() {
        return type;
    }

    U state() {
        return state;
    }

    SplittableRandom random() {
        return random;
    }
}
