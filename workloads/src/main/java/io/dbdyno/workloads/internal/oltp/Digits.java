package io.dbdyno.workloads.internal.oltp;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The text of {@code c} or {@code pad}: groups of eleven random digits between hyphens. */
final class Digits {
    private static final int GROUP = 11;
    private static final int FRACTION_BITS = 60;
    private static final long FRACTION = (1L << FRACTION_BITS) - 1;

    private final byte[] text;

    private Digits(int groups) {
        text = new byte[groups * (GROUP + 1) - 1];
        Arrays.fill(text, (byte) '-');
    }

    static Digits c() {
        return new Digits(10);
    }

    static Digits pad() {
        return new Digits(5);
    }

    /** The array is reused. A group is the leading digits of one random fraction, which takes no division. */
    byte[] next(SplittableRandom random) {
        for (int start = 0; start < text.length; start += GROUP + 1) {
            long fraction = random.nextLong();
            for (int i = 0; i < GROUP; i++) {
                fraction = (fraction & FRACTION) * 10;
                text[start + i] = (byte) ('0' + (fraction >>> FRACTION_BITS));
            }
        }
        return text;
    }

    String nextString(SplittableRandom random) {
        return new String(next(random), StandardCharsets.ISO_8859_1);
    }
}
