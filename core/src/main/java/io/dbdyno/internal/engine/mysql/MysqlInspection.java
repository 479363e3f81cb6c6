package io.dbdyno.internal.engine.mysql;

import io.dbdyno.internal.engine.mariadb.MariadbInspection;
import java.util.regex.Pattern;

/** Holds requested options against MySQL's global variables. */
public final class MysqlInspection extends MariadbInspection {
    private static final Pattern INCIDENTAL =
            Pattern.compile("server_uuid|gtid_(executed|owned|purged)|mysqlx_(port|socket)|relay_log(_index)?");

    @Override
    public boolean isIncidental(String variable) {
        return INCIDENTAL.matcher(variable).matches() || super.isIncidental(variable);
    }
}
