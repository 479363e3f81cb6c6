package io.dbdyno.internal.trial.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profile;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rate=10 think-time=1s | one or the other",
                "max-p99=5ms rate=10 | searches for the rate",
                "arrivals=poisson | without a rate",
                "connections=4 | without a think-time",
                "think-time=standard | no standard think",
                "think-time=5 | or standard",
                "mix.paymnet=1 | Did you mean 'payment'",
                "mix.payment=0 | Every weight",
                "max-p99=5ms precision=3% | no interval"
            })
    void keysThatDoNotFitAreRefused(String keys, String message) {
        Profile profile = Profile.EMPTY;
        for (String key : keys.split(" ")) {
            profile = profile.set(key.split("=")[0], key.split("=")[1], "--set");
        }
        Profile refused = profile;

        assertThatThrownBy(() -> Planner.plan(refused, new Passwords()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void usersThatPauseStartAtTheirLastingRate() {
        Pauses pauses = new Pauses(new long[] {18_000}, new long[] {12_000});
        SplittableRandom random = new SplittableRandom(1);
        int[] starts = new int[6];

        for (int user = 0; user < 30_000; user++) {
            for (long at = pauses.first(0, random); at < 60_000; at += pauses.after(0, random) + pauses.before(0)) {
                starts[(int) (at / 10_000)]++;
            }
        }

        // A cycle takes 30,000 on average, so a third of the users start in any 10,000.
        assertThat(IntStream.of(starts).boxed()).allMatch(count -> Math.abs(count - 10_000) < 300);
    }
}
