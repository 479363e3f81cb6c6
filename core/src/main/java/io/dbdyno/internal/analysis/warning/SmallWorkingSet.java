package io.dbdyno.internal.analysis.warning;

import io.dbdyno.internal.key.Aspect;
import io.dbdyno.internal.key.PublishedKeys;
import io.dbdyno.internal.model.ComparisonResult;
import io.dbdyno.internal.model.Difference;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.target.KnownKeys;
import io.dbdyno.internal.target.jdbc.JdbcKeys;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Memory or machines are compared on users that touch little of the data. */
final class SmallWorkingSet {
    private static final double UNTOUCHED = 0.75;
    private static final Set<String> OF_THE_MACHINE = Set.of("host.id", "host.cpu", "host.memory");

    private SmallWorkingSet() {}

    static Optional<String> in(Trials trials, List<ComparisonResult> comparisons) {
        return comparisons.stream()
                .flatMap(comparison -> comparison.differences().stream())
                .filter(SmallWorkingSet::isOfMemoryOrMachine)
                // Another instance of a type is not another kind of machine.
                .filter(difference -> !difference.name().startsWith("host.")
                        || !trials.variant().environment().containsKey("host.instanceType"))
                .findFirst()
                .flatMap(difference -> trials.most(trial -> 1 - trial.figure(Figures.DATA_SHARE), trial -> UNTOUCHED)
                        .map(found -> "The users' home warehouses are " + Words.percent(1 - found.value())
                                + " of the data, so this comparison across " + difference.name()
                                + " says little of a database of this size. Use --set workload.warehouse-choice=all"
                                + (PublishedKeys.hasFigures(trials.variant().settings())
                                        ? ", which departs from the published run."
                                        : ".")));
    }

    private static boolean isOfMemoryOrMachine(Difference difference) {
        return difference.name().equals(JdbcKeys.URL.name())
                ? !host(difference.baseline()).equals(host(difference.candidate()))
                : KnownKeys.changes(difference.name(), Aspect.MEMORY) || OF_THE_MACHINE.contains(difference.name());
    }

    /** Empty for this machine. */
    private static String host(@Nullable String url) {
        String host = url == null ? "" : url.replaceFirst("(?s)^.*?//(\\[[^]]*]|[^:/?]*).*", "$1");
        return host.matches("localhost|127\\..*|\\[::1]") ? "" : host;
    }
}
