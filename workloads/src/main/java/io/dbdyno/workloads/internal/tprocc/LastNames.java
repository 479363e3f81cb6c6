package io.dbdyno.workloads.internal.tprocc;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The thousand last names of TPC-C, each three syllables that spell a number. */
public final class LastNames {
    private static final List<String> SYLLABLES =
            List.of("BAR", "OUGHT", "ABLE", "PRI", "PRES", "ESE", "ANTI", "CALLY", "ATION", "EING");
    private static final List<String> NAMES = IntStream.range(0, 1000)
            .mapToObj(n -> SYLLABLES.get(n / 100) + SYLLABLES.get(n / 10 % 10) + SYLLABLES.get(n % 10))
            .toList();

    /** HammerDB uses one constant both to load and to run. */
    private static final NuRand HAMMERDB = loaded(Rules.HAMMERDB);

    private LastNames() {}

    /** The name of a number from 0 to 999. */
    public static String of(int number) {
        return NAMES.get(number);
    }

    /** A name drawn by NURand(255, 0, 999). */
    public static String nurand(SplittableRandom random) {
        return of(HAMMERDB.draw(random));
    }

    /** The numbers of the names that a load draws. */
    static NuRand loaded(Rules rules) {
        return new NuRand(255, 0, 999, rules.nameConstant);
    }
}
