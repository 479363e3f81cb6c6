package io.dbdyno.internal.workload;

import io.dbdyno.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** One user of a Java workload. Each attempt at a transaction starts from the same random state, and with nothing counted. */
final class CodeUser implements Workload.User, RandomGenerator {
    final Workload.Builder builder;
    final SplittableRandom draws;
    int type;
    private final int number;
    private final List<Object> states = new ArrayList<>();
    private final double[] attempt;

    /** Of completed transactions, with their number last. Its lock is shared only with the reader at a window's edges. */
    private final double[] totals;

    private long start;
    private long state;

    CodeUser(Code code, int number, SplittableRandom draws) {
        this.builder = code.builder();
        this.number = number;
        this.draws = draws;
        this.attempt = new double[code.metrics().size()];
        this.totals = new double[attempt.length + 1];
        for (Function<Workload.User, ?> initial : code.userStates()) {
            state = draws.nextLong();
            states.add(initial.apply(this));
        }
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public RandomGenerator random() {
        return this;
    }

    /** The JDK's generators cannot be set back without being allocated anew. */
    @Override
    public long nextLong() {
        state += SplitMix.STEP;
        return SplitMix.at(state);
    }

    Object state(int index) {
        return states.get(index);
    }

    void choose(int chosen) {
        type = chosen;
        start = draws.nextLong();
    }

    void beginAttempt() {
        state = start;
        Arrays.fill(attempt, 0);
    }

    void count(int metric, double amount) {
        if (!(amount >= 0 && Double.isFinite(amount))) {
            throw new IllegalArgumentException("A metric cannot grow by " + amount + ". Add a number from 0 up.");
        }
        attempt[metric] += amount;
    }

    void complete() {
        if (attempt.length > 0) {
            synchronized (totals) {
                for (int metric = 0; metric < attempt.length; metric++) {
                    totals[metric] += attempt[metric];
                }
                totals[attempt.length]++;
            }
        }
    }

    void addTotalsTo(double[] sums) {
        synchronized (totals) {
            Arrays.setAll(sums, at -> sums[at] + totals[at]);
        }
    }
}
