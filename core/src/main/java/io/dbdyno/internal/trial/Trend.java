package io.dbdyno.internal.trial;

import java.util.Arrays;
import java.util.Optional;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.regression.SimpleRegression;

/**
 * A steady rise or fall in a rate, fitted on logarithms.
 *
 * @param change from the first moment to the last, as a fraction: -0.25 is a fall by a quarter
 * @param pValue two-sided: the chance of so clear a slope in a rate that has none
 */
public record Trend(double change, double pValue) {
    private static final int MOST_BATCHES = 10;
    private static final double MOST_CORRELATION = 0.8;

    /**
     * Neighbouring values are correlated, which makes chance slopes look certain. So they are averaged in batches, and
     * the slope's error is widened by the correlation that is left. Absent with fewer than three values, or only zeros.
     */
    public static Optional<Trend> of(double[] times, double[] rates) {
        int count = rates.length;
        // A stalled batch has no logarithm.
        double floor = Arrays.stream(rates).average().orElse(0) / 100;
        if (count < 3 || floor <= 0) {
            return Optional.empty();
        }
        int batches = Math.min(count, MOST_BATCHES);
        double[][] points = new double[batches][];
        for (int batch = 0; batch < batches; batch++) {
            int from = batch * count / batches;
            int length = (batch + 1) * count / batches - from;
            points[batch] = new double[] {
                StatUtils.mean(times, from, length), Math.log(Math.max(floor, StatUtils.mean(rates, from, length)))
            };
        }
        SimpleRegression line = new SimpleRegression();
        line.addData(points);
        double correlation = correlation(points, line);
        double error = line.getSlopeStdErr() * Math.sqrt((1 + correlation) / (1 - correlation));
        double t = line.getSlope() == 0 ? 0 : Math.abs(line.getSlope()) / Math.max(error, 1e-12);
        double change = Math.expm1(line.getSlope() * (times[count - 1] - times[0]));
        return Double.isFinite(change) && Double.isFinite(t)
                ? Optional.of(new Trend(change, 2 * new TDistribution(batches - 2).cumulativeProbability(-t)))
                : Optional.empty();
    }

    /** Between each residual and the next. */
    private static double correlation(double[][] points, SimpleRegression line) {
        double products = 0;
        double squares = 0;
        double previous = 0;
        for (double[] point : points) {
            double residual = point[1] - line.predict(point[0]);
            products += residual * previous;
            squares += residual * residual;
            previous = residual;
        }
        return squares == 0 ? 0 : Math.max(0, Math.min(MOST_CORRELATION, products / squares));
    }
}
