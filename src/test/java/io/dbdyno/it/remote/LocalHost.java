package io.dbdyno.it.remote;

import io.dbdyno.cloud.internal.host.AgentLocation;
import io.dbdyno.cloud.internal.host.HostLostException;
import io.dbdyno.cloud.internal.host.RemoteHost;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** This machine as a host: {@code sh -c}, with a home of its own. */
final class LocalHost implements RemoteHost, AutoCloseable {
    final List<String> commands = new CopyOnWriteArrayList<>();
    final List<Process> agents = new CopyOnWriteArrayList<>();
    final Map<String, String> environment = new ConcurrentHashMap<>();
    volatile boolean refusing;

    private final String name;
    private final Path home;

    LocalHost(String name, Path home) {
        this.name = name;
        this.home = home;
    }

    AgentLocation location() {
        return new AgentLocation(
                this,
                "it's ours",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "127.0.0.2");
    }

    Path directory() {
        return home.resolve(location().directory());
    }

    Process agent() {
        return agents.get(agents.size() - 1);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Process start(String commandLine) {
        commands.add(commandLine);
        ProcessBuilder builder = new ProcessBuilder(
                "sh", "-c", refusing ? "exit 255" : "printf 'Welcome\\n{ no newline'; " + commandLine);
        builder.environment()
                .putAll(Map.of(
                        "HOME", home.toString(),
                        "JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                        "AWS_ACCESS_KEY_ID", "dummy",
                        "AWS_SECRET_ACCESS_KEY", "dummy",
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "AWS_ENDPOINT_URL", "http://127.0.0.1:9"));
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            if (commandLine.endsWith(" agent")) {
                agents.add(process);
            }
            return process;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Optional<HostLostException> lost(int status, String errors) {
        return status == 255
                ? Optional.of(new HostLostException(name + " refuses us.\nAsk why.", true))
                : Optional.empty();
    }

    @Override
    public void close() {
        agents.forEach(agent -> agent.toHandle().destroy());
    }
}
