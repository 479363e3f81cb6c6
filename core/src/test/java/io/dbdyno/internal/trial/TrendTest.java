package io.dbdyno.internal.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendTest {
    private static double[] seconds(int count) {
        return IntStream.range(0, count).asDoubleStream().toArray();
    }

    @Test
    void aRateThatHalvesEachSecondFallsBySevenEighthsInThree() {
        Trend trend = Trend.of(seconds(4), new double[] {80, 40, 20, 10}).orElseThrow();

        assertThat(trend.change()).isBetween(-0.875001, -0.874999);
        assertThat(trend.pValue()).isLessThan(1e-6);
    }

    @Test
    void aLevelRateHasNoTrendAndTooLittleHasNoFigure() {
        assertThat(Trend.of(seconds(3), new double[] {5, 5, 5})).contains(new Trend(0, 1));
        assertThat(Trend.of(seconds(2), new double[] {1, 9})).isEmpty();
        assertThat(Trend.of(seconds(3), new double[3])).isEmpty();
    }

    /** The share of seeded windows, with 10% noise that carries 60% over each second, that pass for a 20% trend. */
    private static double found(int length, double trueRatio) {
        Random random = new Random(1);
        int found = 0;
        for (int run = 0; run < 1000; run++) {
            double[] rates = new double[length];
            double noise = 0.1 * random.nextGaussian();
            for (int second = 0; second < length; second++) {
                noise = 0.6 * noise + 0.08 * random.nextGaussian();
                rates[second] = Math.pow(trueRatio, (double) second / length) * Math.exp(noise);
            }
            Trend trend = Trend.of(seconds(length), rates).orElseThrow();
            found += trend.pValue() < 0.01 && Math.abs(trend.change()) >= 0.2 ? 1 : 0;
        }
        return found / 1000.0;
    }

    @Test
    void correlatedNoiseSeldomPassesForATrend() {
        assertThat(found(20, 1)).isLessThan(0.05);
        assertThat(found(300, 1)).isLessThan(0.005);
    }

    @Test
    void aFallByHalfIsFoundInThatNoise() {
        assertThat(found(20, 0.5)).isGreaterThan(0.7);
        assertThat(found(300, 0.5)).isGreaterThan(0.99);
    }
}
