package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.it.support.BenchJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The caller's locale, time zone and clock change no file and no figure. */
class LocalesAndClocksIT {
    private static final String OLTP = "oltp_read_only table-size=1000";

    /** Turkish letter cases, with Thai years and digits. */
    private static final String ALL_AT_ONCE = "tr-TR-u-ca-buddhist-nu-thai";

    @TempDir
    Path folder;

    static Stream<Arguments> places() {
        Stream<Arguments> places = Stream.of(
                Arguments.of(ALL_AT_ONCE, "Europe/Istanbul"),
                        Arguments.of("th-TH-u-ca-buddhist-nu-thai", "Asia/Kathmandu"),
                Arguments.of("de-DE", "Europe/Berlin"), Arguments.of("ar-EG-u-nu-arab", "Pacific/Kiritimati"));
        return places.limit(Tenant.FULL ? 4 : 1)
                .flatMap(place ->
                        Tenant.engines().stream().map(engine -> Arguments.of(engine, place.get()[0], place.get()[1])));
    }

    /** As in a build that uses the library, where nobody resets the defaults as the jar does. */
    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("places")
    void theFilesAreTheSame(String engine, String language, String zone) throws Exception {
        Locale locale = Locale.getDefault();
        TimeZone timeZone = TimeZone.getDefault();
        List<List<String>> families = !Tenant.FULL
                ? List.of(List.of("shop"))
                : language.equals(ALL_AT_ONCE) ? Caller.families().toList() : List.of(List.of(OLTP), List.of("shop"));
        for (List<String> family : families) {
            try (Tenant tenant = Tenant.on(engine)) {
                Caller caller = new Caller(Files.createTempDirectory(folder, "run"), tenant);
                try {
                    Locale.setDefault(Locale.forLanguageTag(language));
                    TimeZone.setDefault(TimeZone.getTimeZone(zone));
                    family.forEach(caller::trial);
                } finally {
                    Locale.setDefault(locale);
                    TimeZone.setDefault(timeZone);
                }
                assertPlainAndAsRemade(caller);
            }
        }
    }

    /** The views were written in the other locale, and are made again here from the stored figures. */
    private static void assertPlainAndAsRemade(Caller caller) throws IOException {
        try (Stream<Path> files = Files.walk(caller.folder())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file)
                                .codePoints()
                                .filter(c -> c > 127 && (Character.isDigit(c) || "ıİ٫٬".indexOf(c) >= 0))
                                .boxed())
                        .as("%s", file)
                        .isEmpty();
                if (file.endsWith("report.html")) {
                    Path page = caller.folder().resolveSibling("again.html");
                    caller.execute(List.of("report", file.getParent().toString(), "--out", page.toString()))
                            .expect(0);
                    assertThat(page).hasSameBinaryContentAs(file);
                } else if (file.endsWith("trials.csv")) {
                    assertThat(Files.readString(file))
                            .doesNotContainPattern("\"\\d+,\\d+\"")
                            .containsPattern(",\\d+\\.\\d+,");
                }
            }
        }
    }

    @Test
    void theJarLogsInToPostgresFromAZoneThatOnlyJavaKnows() throws Exception {
        try (Tenant tenant = Tenant.on("postgresql")) {
            JsonNode result = BenchJar.in(folder)
                    .env("BENCH_DB_PASSWORD", Tenant.PASSWORD)
                    .env("LC_ALL", "C")
                    .jvm("-Duser.timezone=SystemV/AST4ADT", "-Duser.language=ar", "-Duser.country=EG")
                    .run(new Caller(folder, tenant).arguments("run", "shop").toArray())
                    .expect(0)
                    .json();

            assertThat(Instant.parse(result.path("startedAt").asText()))
                    .isBetween(Instant.now().minusSeconds(600), Instant.now());
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 25})
    void aClockThatJumpsAtEveryReadingChangesNoFigure(long hours) throws Exception {
        try (Tenant tenant = Tenant.on("mariadb")) {
            Caller steady = new Caller(folder, tenant);
            steady.call("load", OLTP).expect(0);
            Clock jumping = new Jumping(
                    new AtomicReference<>(Instant.parse("2026-12-31T23:59:59.900Z")), Duration.ofHours(hours));

            JsonNode result = new Caller(folder, steady.url(), tenant.user, steady.environment(), jumping)
                    .call("run", "oltp_update_non_index table-size=1000 --trials=2")
                    .expect(0)
                    .json();

            assertThat(result.at("/variants/0/trials")).hasSize(2).allSatisfy(trial -> {
                assertThat(trial.path("seconds").asDouble()).isBetween(0.29, 60.0);
                assertThat(trial.at("/metrics/tps").asDouble())
                        .isCloseTo(
                                trial.path("transactions").asDouble()
                                        / trial.path("seconds").asDouble(),
                                withinPercentage(1));
                assertThat(trial.path("serverCpuPercent").asDouble()).isPositive();
            });
            assertThat(result.at("/variants/0/trials").findValuesAsText("block"))
                    .containsExactly("1", "2");
            assertThat(result.path("warnings").toString()).contains("earlier trials into 1 of 2");
        }
    }

    private static final class Jumping extends Clock {
        private final AtomicReference<Instant> now;
        private final Duration step;

        Jumping(AtomicReference<Instant> now, Duration step) {
            this.now = now;
            this.step = step;
        }

        @Override
        public Instant instant() {
            return now.getAndUpdate(before -> before.plus(step));
        }

        @Override
        public ZoneId getZone() {
            return ZoneId.of("Europe/Berlin");
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }
}
