package io.dbdyno.internal.target.jdbc;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.profile.Key;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.run.Passwords;
import io.dbdyno.internal.target.NoiseKeys;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.target.TargetKind;
import io.dbdyno.internal.workload.DataSet;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A server of the user's own. We neither start, configure nor reset it. */
public final class JdbcTargetKind implements TargetKind {
    private static final Duration CHECKS = Duration.ofSeconds(1);

    @Override
    public String name() {
        return "jdbc";
    }

    @Override
    public List<Key<?>> keys() {
        return JdbcKeys.ALL;
    }

    @Override
    public void validate(Settings settings) {
        locate(settings);
        NoiseKeys.requireHere(settings);
    }

    @Override
    public Outline outline(List<Variant> variants, Context context) {
        Set<String> lines = new LinkedHashSet<>();
        Duration setup = Duration.ZERO;
        Duration reloads = Duration.ZERO;
        for (Variant variant : variants) {
            Settings settings = variant.settings();
            LoadPlan load = LoadPlan.of(settings);
            boolean reload = settings.get(JdbcKeys.RELOAD);
            if (lines.add("database " + locate(settings) + "; loads " + load.describe()
                    + (reload ? ", for every trial" : ", unless it is there"))) {
                setup = setup.plus(load.time());
            }
            reloads = reload ? reloads.plus(load.time()) : reloads;
        }
        return new Outline(List.copyOf(lines), setup, CHECKS.plus(reloads.dividedBy(Math.max(1, variants.size()))));
    }

    @Override
    public OpenTarget open(List<Variant> variants, Context context) {
        Map<String, List<Object>> dataByDatabase = new HashMap<>();
        for (Variant variant : variants) {
            DataSet data = LoadPlan.of(variant.settings()).data();
            List<Object> asked = List.of(data.size(), data.layout());
            String where = locate(variant.settings());
            List<Object> earlier = dataByDatabase.putIfAbsent(data.workload() + " " + where, asked);
            if (earlier != null && !earlier.equals(asked) && !context.replaceData()) {
                throw new BadInputException("The variants need different data in " + where + ".\n"
                        + "Give each its own database, or pass --replace to load again whenever the variant changes.");
            }
        }
        return new JdbcTarget(context);
    }

    private static String locate(Settings settings) {
        String url = JdbcUrls.withoutSecrets(settings.get(JdbcKeys.URL), new Passwords());
        return Engine.of(url).locate(url);
    }

    @Override
    public Optional<Key<?>> impliedBy() {
        return Optional.of(JdbcKeys.URL);
    }
}
