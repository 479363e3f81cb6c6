package io.dbdyno.it.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.internal.key.PublishedKeys;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.plan.Profile;
import io.dbdyno.internal.plan.Profiles;
import io.dbdyno.it.support.BenchJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bundled EC2 profiles against the study's own table. Nothing here opens a connection. */
class StudyProfilesIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "m5.2xlarge,250,12,80,4000,24000M,8,92550",
        "m6i.2xlarge,250,12,80,4000,24000M,8,118862",
        "m5.4xlarge,500,24,128,6000,48000M,16,172607",
        "m6i.4xlarge,500,24,128,6000,48000M,16,223313",
        "m5.16xlarge,2000,96,512,20000,192000M,64,519054",
        "m6i.16xlarge,2000,96,512,20000,192000M,64,628675"
    })
    void aProfileHasTheStudysSize(
            String type, int warehouses, int users, int gib, int iops, String pool, String redoFiles, double nopm) {
        Variant variant = MadeUpStudy.plan(Profiles.load(type)).variants().get(0);
        assertThat(variant.name()).isEqualTo(type);
        assertThat(variant.settings().values())
                .containsAllEntriesOf(Map.of(
                        "target.instance-type",
                        type,
                        "workload.warehouses",
                        warehouses,
                        "users",
                        users,
                        "target.volume-size",
                        gib,
                        "target.volume-iops",
                        iops,
                        "server.innodb_buffer_pool_size",
                        pool,
                        "server.innodb_log_files_in_group",
                        redoFiles,
                        "published.nopm",
                        nopm));
        assertThat(variant.settings().values())
                .containsAllEntriesOf(Map.of(
                        "workload.compat", "4.2", "workload.calls", "text", "workload.warehouse-choice", "random"));
        assertThat(PublishedKeys.anchor(variant.settings()))
                .isEqualTo(variant.settings().only(key -> !PublishedKeys.covers(key)));
    }

    @Test
    void aStoredProfilePlansAgainIdentically() throws IOException {
        List<Profile> profiles =
                new ArrayList<>(Profiles.bundled().stream().map(Profiles::load).toList());
        Profile one = Profiles.load("m6i.2xlarge");
        profiles.add(one.vary("target.instance-type", "m6i.2xlarge,m7g.2xlarge", "test")
                .set("users", "2,4", "test"));
        profiles.add(one.onUrl("jdbc:mariadb://127.0.0.1:1/bench", "test").set("target.client", "ec2", "test"));
        for (Profile profile : profiles) {
            Plan plan = MadeUpStudy.plan(profile);
            Plan again = MadeUpStudy.plan(Profiles.load(Files.writeString(folder.resolve("profile.yaml"), plan.yaml())
                    .toString()));
            assertThat(again.variants()).isEqualTo(plan.variants());
            assertThat(again.settings()).isEqualTo(plan.settings());
        }
    }

    @Test
    void publishedFiguresNeedASourceAndKeepNoPassword() throws IOException {
        Path file = Files.writeString(
                folder.resolve("mine.yaml"),
                "target: {url: 'jdbc:mariadb://127.0.0.1:1/b?password=hunter22'}\npublished: {nopm: 5}\n");
        Profile profile = Profiles.load(file.toString());
        assertThatThrownBy(() -> MadeUpStudy.plan(profile)).hasMessageContaining("published.source is not set");
        assertThat(MadeUpStudy.plan(profile.set("published.source", "me", "test"))
                        .yaml())
                .contains("settings.target.url")
                .doesNotContain("hunter22");
    }

    @Test
    void theSmokeRunCannotCostADollar() {
        String plan = BenchJar.in(folder)
                .run("run", "--profile", "ec2-smoke", "--dry-run")
                .expect(0)
                .out();
        assertThat(plan)
                .contains("server m6i.large", "client m6i.large")
                .containsPattern("at most \\$0\\.\\d\\d if every deadline");
    }
}
