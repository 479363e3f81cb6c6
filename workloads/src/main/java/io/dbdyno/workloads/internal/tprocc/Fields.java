package io.dbdyno.workloads.internal.tprocc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.internal.engine.RowWriter;
import io.dbdyno.internal.load.RandomValues;
import java.util.Arrays;
import java.util.BitSet;

/** The random values that several tables have in common. One chunk uses one. */
final class Fields {
    private static final byte[] MARK = "original".getBytes(UTF_8);
    private static final int LONGEST_TEXT = 500;

    private final RandomValues random;
    private final byte[] text = new byte[LONGEST_TEXT];

    Fields(RandomValues random) {
        this.random = random;
    }

    int between(int low, int high) {
        return random.between(low, high);
    }

    String lastName() {
        return LastNames.nurand(random.source());
    }

    /** Letters and digits, of a uniformly chosen length. */
    void text(RowWriter row, int shortest, int longest) {
        int length = shortest == longest ? longest : random.between(shortest, longest);
        random.alphanumeric(text, length);
        row.plain(text, length);
    }

    /** Five columns: two streets, city, state and zip. */
    void address(RowWriter row) {
        text(row, 10, 20);
        text(row, 10, 20);
        text(row, 10, 20);
        text(row, 2, 2);
        digits(0, 4, 9_999);
        Arrays.fill(text, 4, 9, (byte) '1');
        row.plain(text, 9);
    }

    void phone(RowWriter row) {
        digits(0, 8, 99_999_999);
        digits(8, 8, 99_999_999);
        row.plain(text, 16);
    }

    /** The items whose data is marked. The draws may repeat, so they are about 9.5% of all. */
    BitSet markedItems() {
        BitSet marked = new BitSet(Population.ITEMS + 1);
        for (int i = 0; i < Population.ITEMS / 10; i++) {
            marked.set(random.between(0, Population.ITEMS));
        }
        return marked;
    }

    /** The mark takes the place of nine characters, or of eight at the very end. */
    void itemData(RowWriter row, boolean marked) {
        int length = random.between(26, 50);
        random.alphanumeric(text, length);
        if (marked) {
            int at = random.between(0, length - MARK.length);
            System.arraycopy(MARK, 0, text, at, MARK.length);
            length = Math.max(length - 1, at + MARK.length);
        }
        row.plain(text, length);
    }

    /** A number up to {@code highest}, filled with zeros on the right, not the left. */
    private void digits(int at, int width, int highest) {
        int value = random.between(0, highest);
        while (value > 0 && value * 10 <= highest) {
            value *= 10;
        }
        for (int i = at + width - 1; i >= at; i--) {
            text[i] = (byte) ('0' + value % 10);
            value /= 10;
        }
    }
}
