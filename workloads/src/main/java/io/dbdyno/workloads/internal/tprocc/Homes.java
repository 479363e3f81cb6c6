package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.workloads.internal.tprocc.TproccOptions.WarehouseChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Which warehouses each user works on. It is settled before any user exists, so that the check knows where to look. */
final class Homes {
    /** Keeps these draws apart from those of users who are given the same seed. */
    private static final long STREAM = 0x486f6d6573L;

    private final List<int[]> byUser = new ArrayList<>();

    Homes(WarehouseChoice choice, int warehouses, int users, long seed) {
        SplittableRandom random = new SplittableRandom(seed ^ STREAM);
        for (int user = 0; user < users; user++) {
            byUser.add(
                    switch (choice) {
                        case DISTINCT -> new int[] {user % warehouses + 1};
                        case RANDOM -> new int[] {random.nextInt(warehouses) + 1};
                        case ALL -> dealt(user, users, warehouses);
                    });
        }
    }

    /** The last round of the deal wraps around, so that every user gets as many. */
    private static int[] dealt(int user, int users, int warehouses) {
        return IntStream.range(0, (warehouses + users - 1) / users)
                .map(round -> (user + round * users) % warehouses + 1)
                .toArray();
    }

    /** The warehouses of user number {@code user}, from 0. */
    int[] of(int user) {
        return byUser.get(user).clone();
    }

    /** Every warehouse that is some user's home, in order. */
    List<Integer> used() {
        return byUser.stream()
                .flatMapToInt(IntStream::of)
                .distinct()
                .sorted()
                .boxed()
                .toList();
    }
}
