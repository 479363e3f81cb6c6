package io.dbdyno.internal.workload;

/** The SplitMix64 generator as a function of its state, which the JDK's generators keep to themselves. */
public final class SplitMix {
    /** What is added to the state for each number. */
    public static final long STEP = 0x9e3779b97f4a7c15L;

    private SplitMix() {}

    public static long at(long state) {
        long mixed = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
