package io.dbdyno.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.dbdyno.cli.internal.terminal.Terminal;
import io.dbdyno.internal.model.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against an EC2 on loopback that holds one key pair. */
class CloudCommandTest {
    private static final String FLEET = "dbdyno-0123456789ab";

    @TempDir
    Path home;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private HttpServer server;
    private volatile Instant beat = Instant.EPOCH;
    private volatile boolean exists = true;
    private volatile boolean deletable = true;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void anEndedFleetIsListedAndRemoved() throws IOException {
        assertThat(run("list", "--json", "--region", "eu-west-1")).isZero();
        assertThat(Json.MAPPER.readTree(out.toString()).at("/fleets/0").toString())
                .isEqualTo("{\"fleet\":\"%s\",\"region\":\"eu-west-1\",\"alive\":false,\"resources\":[\"key pair %s\"]}"
                        .formatted(FLEET, FLEET));
        assertThat(run("cleanup", "--dry-run")).isZero();
        assertThat(exists).isTrue();
        assertThat(run("cleanup")).isZero();
        assertThat(run("list")).isZero();
        assertThat(out.toString())
                .contains("Would remove " + FLEET, "Removed " + FLEET, "Nothing was found in us-east-1");
    }

    @Test
    void aLiveFleetIsSkippedEvenWithYesUnlessItIsNamed() {
        beat = Instant.now().minusSeconds(60);
        assertThat(run("cleanup", "--yes")).isZero();
        assertThat(out.toString()).contains("Skipped " + FLEET);
        assertThat(exists).isTrue();
        assertThat(run("cleanup", "--yes", "--fleet", FLEET)).isZero();
        assertThat(exists).isFalse();
    }

    @Test
    void whatIsLeftIsNamedAndFailsTheCommand() {
        deletable = false;
        assertThat(run("cleanup")).isEqualTo(1);
        assertThat(out.toString()).contains("UnauthorizedOperation", "Left: key pair " + FLEET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--fleet=*", "--region=Ohio", "--aws-profile=", "--all-regions --region=us-east-1"})
    void badOptionsAreRefused(String options) {
        assertThat(run(("cleanup " + options).split(" "))).isEqualTo(2);
        assertThat(exists).isTrue();
    }

    private int run(String... args) {
        Map<String, String> environment = Map.of(
                "HOME",
                home.toString(),
                "AWS_ENDPOINT_URL",
                "http://127.0.0.1:" + server.getAddress().getPort(),
                "AWS_ACCESS_KEY_ID",
                "dummy",
                "AWS_SECRET_ACCESS_KEY",
                "dummy",
                "AWS_EC2_METADATA_DISABLED",
                "true");
        return Commands.execute(
                new Invocation(new Terminal(out, err, false), environment, Clock.systemUTC(), () -> false),
                Stream.concat(Stream.of("cloud"), Stream.of(args)).toArray(String[]::new));
    }

    private void answer(HttpExchange exchange) throws IOException {
        String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        boolean deleting = request.contains("Action=DeleteKeyPair");
        exists &= !(deleting && deletable);
        String body = "";
        if (deleting && !deletable) {
            body = "<Errors><Error><Code>UnauthorizedOperation</Code><Message>No.</Message></Error></Errors>";
        } else if (exists && request.contains("Action=DescribeKeyPairs")) {
            String tag = "<item><key>dbdyno:%s</key><value>%s</value></item>";
            body = "<keySet><item><keyName>" + FLEET + "</keyName><tagSet>" + tag.formatted("managed", true)
                    + tag.formatted("fleet", FLEET) + tag.formatted("beat", beat) + "</tagSet></item></keySet>";
        }
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(deleting && !deletable ? 403 : 200, 0);
        exchange.getResponseBody().write(("<Response>" + body + "</Response>").getBytes(UTF_8));
        exchange.close();
    }
}
