package io.dbdyno.internal.workload.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomValuesTest {
    @Test
    void everyPositionOfATextIsUniformOverLettersAndDigits() {
        RandomValues random = new RandomValues(1, 1, 1);
        byte[] text = new byte[11];
        int[][] counts = new int[text.length][128];
        for (int i = 0; i < 62_000; i++) {
            random.alphanumeric(text, text.length);
            for (int at = 0; at < text.length; at++) {
                counts[at][text[at]]++;
            }
        }
        for (int[] position : counts) {
            for (int c = 0; c < position.length; c++) {
                // Five standard deviations about 1,000.
                assertThat(position[c])
                        .isBetween(Character.isLetterOrDigit(c) ? 843 : 0, Character.isLetterOrDigit(c) ? 1157 : 0);
            }
        }
    }

    @Test
    void bothEndsOfARangeAreDrawn() {
        RandomValues random = new RandomValues(1, 1, 1);
        assertThat(IntStream.range(0, 200)
                        .map(i -> random.between(-2, 2))
                        .distinct()
                        .toArray())
                .containsExactlyInAnyOrder(-2, -1, 0, 1, 2);
    }

    @Test
    void noTwoSeedsStreamsOrPartsShareTheirValues() {
        Set<Long> values = new HashSet<>();
        for (int i = 0; i < 1000; i++) {
            SplittableRandom source = new RandomValues(i / 100, i / 10 % 10, i % 10).source();
            values.addAll(List.of(source.nextLong(), source.nextLong()));
        }
        assertThat(values).hasSize(2000);
    }
}
