package io.dbdyno.workloads.internal.tprocc;

import java.util.SplittableRandom;

/** TPC-C's non-uniform numbers from {@code lowest} to {@code highest}. The mask is its A, and the constant its C. */
public record NuRand(int mask, int lowest, int highest, int constant) {
    public int draw(SplittableRandom random) {
        int count = highest - lowest + 1;
        return ((random.nextInt(mask + 1) | (lowest + random.nextInt(count))) + constant) % count + lowest;
    }
}
