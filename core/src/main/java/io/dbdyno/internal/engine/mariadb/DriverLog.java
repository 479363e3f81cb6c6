package io.dbdyno.internal.engine.mariadb;

import java.util.stream.Stream;
import org.mariadb.jdbc.util.log.Loggers;

/** Keeps the driver from printing. With nowhere to log, it writes every SQL error to standard error, or SLF4J complains there. */
public final class DriverLog {
    private static final String OFF = "mariadb.logging.disable";
    private static boolean settled;

    private DriverLog() {}

    /** Does nothing where the application has chosen where the driver logs. */
    public static synchronized void settle() {
        if (!settled && !isChosen()) {
            // The driver has no other switch, and reads this one in init() alone.
            System.setProperty(OFF, "true");
            try {
                Loggers.init();
            } finally {
                System.clearProperty(OFF);
            }
        }
        settled = true;
    }

    private static boolean isChosen() {
        return System.getProperties().stringPropertyNames().stream()
                        .anyMatch(name -> name.startsWith("mariadb.logging.") || name.equals("slf4j.provider"))
                || Stream.of(
                                "/META-INF/services/org.slf4j.spi.SLF4JServiceProvider",
                                "/org/slf4j/impl/StaticLoggerBinder.class")
                        .anyMatch(provider -> DriverLog.class.getResource(provider) != null);
    }
}
