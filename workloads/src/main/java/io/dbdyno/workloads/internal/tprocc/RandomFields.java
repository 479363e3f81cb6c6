package io.dbdyno.workloads.internal.tprocc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.internal.engine.RowWriter;
import io.dbdyno.internal.workload.load.RandomValues;
import java.util.Arrays;
import java.util.BitSet;

/** The random values that several tables have in common. One chunk uses one. */
final class RandomFields {
    private static final byte[] MARK = "original".getBytes(UTF_8);
    private static final byte[] UPPER_MARK = "ORIGINAL".getBytes(UTF_8);
    private static final int LONGEST_TEXT = 500;

    private final RandomValues random;
    private final byte[] text = new byte[LONGEST_TEXT];

    private final boolean specified;
    private final NuRand names;

    RandomFields(RandomValues random, Rules rules) {
        this.specified = rules == Rules.SPECIFICATION;
        this.names = LastNames.loaded(rules);
        this.random = random;
    }

    int between(int low, int high) {
        return random.between(low, high);
    }

    String lastName() {
        return LastNames.of(names.draw(random.source()));
    }

    void tax(RowWriter row) {
        if (specified) {
            row.decimal(between(0, 2_000), 4);
        } else {
            row.decimal(between(10, 20), 2);
        }
    }

    void discount(RowWriter row) {
        if (specified) {
            row.decimal(between(0, 5_000), 4);
        } else {
            row.decimal(between(0, 50), 2);
        }
    }

    void lineAmount(RowWriter row, boolean delivered) {
        if (specified) {
            row.decimal(delivered ? 0 : between(1, 999_999), 2);
        } else {
            // Cents, rounded as the integer column would round them.
            row.integer(delivered ? (between(10, 10_000) + 50) / 100 : 0);
        }
    }

    /** Text of a fixed length. The specification wants letters, where HammerDB has digits too. */
    void code(RowWriter row, int length) {
        random.alphanumeric(text, length);
        for (int i = 0; specified && i < length; i++) {
            if (text[i] <= '9') {
                int letter = between(0, 51);
                text[i] = (byte) (letter < 26 ? 'A' + letter : 'a' + letter - 26);
            }
        }
        row.plain(text, length);
    }

    /** Exactly a tenth of the numbers from 1 to {@code count}. */
    BitSet tenthOf(int count) {
        BitSet chosen = new BitSet(count + 1);
        int left = count / 10;
        while (left > 0) {
            int number = between(1, count);
            if (!chosen.get(number)) {
                chosen.set(number);
                left--;
            }
        }
        return chosen;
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
        code(row, 2);
        digits(0, 4, 9_999);
        Arrays.fill(text, 4, 9, (byte) '1');
        row.plain(text, 9);
    }

    void phone(RowWriter row) {
        digits(0, 8, 99_999_999);
        digits(8, 8, 99_999_999);
        row.plain(text, 16);
    }

    /** The items whose data is marked. HammerDB's draws may repeat, so its are about 9.5% of all. */
    BitSet markedItems() {
        if (specified) {
            return tenthOf(Population.ITEMS);
        }
        BitSet marked = new BitSet(Population.ITEMS + 1);
        for (int i = 0; i < Population.ITEMS / 10; i++) {
            marked.set(random.between(0, Population.ITEMS));
        }
        return marked;
    }

    /** HammerDB's mark takes the place of nine characters, or of eight at the very end. */
    void itemData(RowWriter row, boolean marked) {
        int length = random.between(26, 50);
        random.alphanumeric(text, length);
        if (marked) {
            int at = random.between(0, length - MARK.length);
            System.arraycopy(specified ? UPPER_MARK : MARK, 0, text, at, MARK.length);
            length = specified ? length : Math.max(length - 1, at + MARK.length);
        }
        row.plain(text, length);
    }

    /** A number up to {@code highest}, which HammerDB fills with zeros on the right, not the left. */
    private void digits(int at, int width, int highest) {
        int value = random.between(0, highest);
        while (!specified && value > 0 && value * 10 <= highest) {
            value *= 10;
        }
        for (int i = at + width - 1; i >= at; i--) {
            text[i] = (byte) ('0' + value % 10);
            value /= 10;
        }
    }
}
