package io.dbdyno.internal.workload.load;

import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;

/** Seeded numbers and text for one chunk, cheap enough to leave the CPU to the server. */
public final class RandomValues {
    private static final byte[] ALPHABET =
            "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".getBytes(StandardCharsets.US_ASCII);
    private static final int FRACTION_BITS = 58;
    private static final long FRACTION = (1L << FRACTION_BITS) - 1;

    /** Eight characters use 48 of the fraction's bits; the other ten keep them uniform. */
    private static final int CHARACTERS_PER_DRAW = 8;

    private final SplittableRandom random;

    /** The values depend on these three numbers alone, so a chunk is the same whichever loader makes it, and when. */
    public RandomValues(long seed, int stream, long part) {
        random = new SplittableRandom(scramble(scramble(scramble(seed) + stream) + part));
    }

    /** The generator behind these values, for other distributions. */
    public SplittableRandom source() {
        return random;
    }

    /** Uniform, with both ends included. */
    public int between(int low, int high) {
        return (int) (low + Math.multiplyHigh(random.nextLong() >>> 1, 2 * ((long) high - low + 1)));
    }

    /** Puts random letters and digits at the start of the array. */
    public void alphanumeric(byte[] text, int length) {
        int at = 0;
        for (; at + CHARACTERS_PER_DRAW <= length; at += CHARACTERS_PER_DRAW) {
            draw(text, at, CHARACTERS_PER_DRAW);
        }
        if (at < length) {
            draw(text, at, length - at);
        }
    }

    /** The leading digits, in base 62, of one random fraction. */
    private void draw(byte[] text, int at, int count) {
        long fraction = random.nextLong();
        for (int i = 0; i < count; i++) {
            fraction = (fraction & FRACTION) * 62;
            text[at + i] = ALPHABET[(int) (fraction >>> FRACTION_BITS)];
        }
    }

    private static long scramble(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
