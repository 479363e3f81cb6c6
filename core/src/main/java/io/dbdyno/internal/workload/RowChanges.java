package io.dbdyno.internal.workload;

import io.dbdyno.internal.model.Figures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Counts each transaction type's updates and deletes, and those among them that found no row. */
public final class RowChanges {
    private final List<String> transactions;
    private final LongAdder[] found;
    private final LongAdder[] missed;

    public RowChanges(List<String> transactions) {
        this.transactions = transactions;
        this.found = Stream.generate(LongAdder::new).limit(transactions.size()).toArray(LongAdder[]::new);
        this.missed = Stream.generate(LongAdder::new).limit(transactions.size()).toArray(LongAdder[]::new);
    }

    /** On the hot path, from any thread. */
    public void count(int type, boolean foundARow) {
        (foundARow ? found : missed)[type].increment();
    }

    /** For {@link WorkloadDriver#counters()}. */
    public Map<String, Double> counters() {
        Map<String, Double> counters = new HashMap<>();
        for (int type = 0; type < found.length; type++) {
            double none = missed[type].doubleValue();
            counters.put(Figures.CHANGES + transactions.get(type), none + found[type].doubleValue());
            counters.put(Figures.CHANGES_OF_NO_ROW + transactions.get(type), none);
        }
        return counters;
    }
}
