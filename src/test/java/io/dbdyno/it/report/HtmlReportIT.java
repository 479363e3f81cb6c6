package io.dbdyno.it.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.it.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportIT {
    private static final String HOSTILE = "\"></title><script>document.title=1</script><img src=x>";

    @TempDir
    Path folder;

    @Test
    void aBrowserFindsEverySectionInOrderAndNamesStayText() throws Exception {
        String dom = inBrowser(MadeUpResult.write(folder.resolve("r"), List.of(HOSTILE, "b"), "1,2,4,8,16", 3, 10));
        assertThat(dom)
                .containsSubsequence(
                        "<h1",
                        "5 comparisons of NOPM",
                        "id=\"warnings\"",
                        "id=\"trials\"",
                        "<circle",
                        "id=\"ratios\"",
                        "id=\"throughput-against-users\"",
                        "<path",
                        "id=\"over-time\"",
                        "ramp-up",
                        "id=\"latency\"",
                        "id=\"server\"",
                        "id=\"configuration\"",
                        "id=\"repeat-it\"",
                        "bench.jar run");
        assertThat(dom)
                .contains("&lt;script&gt;document.title=1", "default-src 'none'")
                .doesNotContain("<script", "<img", "<link", "url(", "http:", "https:");
    }

    @Test
    void aHundredFiveMinuteTrialsFitInTenMegabytes() throws IOException {
        assertThat(Files.size(
                        MadeUpResult.write(folder.resolve("r"), List.of("a", "b", "c", "d"), "1,2,4,8,16", 5, 300)))
                .isBetween(100_000L, 10_000_000L);
    }

    private String inBrowser(Path page) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Programs.require("chromium", "chromium-browser", "google-chrome")
                        .toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("browser"),
                "--dump-dom",
                page.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        Path dom = folder.resolve("dom.html");
        Process browser = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            browser.descendants().forEach(ProcessHandle::destroyForcibly);
            browser.destroyForcibly();
        }
        return Files.readString(dom);
    }
}
