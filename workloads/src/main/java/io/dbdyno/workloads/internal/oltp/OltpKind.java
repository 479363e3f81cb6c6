package io.dbdyno.workloads.internal.oltp;

import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.WorkloadKind;
import java.util.List;

/** One of sysbench's workloads on the {@code sbtest} tables. {@code ServiceLoader} needs a class for each. */
public abstract class OltpKind implements WorkloadKind {
    private final Script script;

    private OltpKind(Script script) {
        this.script = script;
    }

    @Override
    public String name() {
        return script.workload();
    }

    @Override
    public String dataName() {
        return OltpData.NAME;
    }

    @Override
    public String description() {
        return "as in sysbench: " + script.summary;
    }

    @Override
    public List<Key<?>> keys() {
        // Every script takes the common ones, as in sysbench, so that one profile can vary the script.
        return switch (script) {
            case SELECT_RANDOM_POINTS -> Key.declaredIn(OltpKeys.class, RandType.class, OltpKeys.Points.class);
            case SELECT_RANDOM_RANGES -> Key.declaredIn(OltpKeys.class, RandType.class, OltpKeys.Ranges.class);
            default -> Key.declaredIn(OltpKeys.class, RandType.class);
        };
    }

    @Override
    public ConfiguredWorkload configure(Settings settings) {
        return new OltpWork(script, settings);
    }

    public static final class ReadOnly extends OltpKind {
        public ReadOnly() {
            super(Script.OLTP_READ_ONLY);
        }
    }

    public static final class ReadWrite extends OltpKind {
        public ReadWrite() {
            super(Script.OLTP_READ_WRITE);
        }
    }

    public static final class WriteOnly extends OltpKind {
        public WriteOnly() {
            super(Script.OLTP_WRITE_ONLY);
        }
    }

    public static final class PointSelect extends OltpKind {
        public PointSelect() {
            super(Script.OLTP_POINT_SELECT);
        }
    }

    public static final class UpdateIndex extends OltpKind {
        public UpdateIndex() {
            super(Script.OLTP_UPDATE_INDEX);
        }
    }

    public static final class UpdateNonIndex extends OltpKind {
        public UpdateNonIndex() {
            super(Script.OLTP_UPDATE_NON_INDEX);
        }
    }

    public static final class Insert extends OltpKind {
        public Insert() {
            super(Script.OLTP_INSERT);
        }
    }

    public static final class Delete extends OltpKind {
        public Delete() {
            super(Script.OLTP_DELETE);
        }
    }

    public static final class RandomPoints extends OltpKind {
        public RandomPoints() {
            super(Script.SELECT_RANDOM_POINTS);
        }
    }

    public static final class RandomRanges extends OltpKind {
        public RandomRanges() {
            super(Script.SELECT_RANDOM_RANGES);
        }
    }
}
