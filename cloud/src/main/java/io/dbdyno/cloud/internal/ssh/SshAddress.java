package io.dbdyno.cloud.internal.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.cloud.internal.host.AgentLocation;
import io.dbdyno.cloud.internal.host.Command;
import io.dbdyno.cloud.internal.host.RemoteHost;
import io.dbdyno.internal.Resources;
import io.dbdyno.internal.Shell;
import io.dbdyno.internal.key.Settings;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A host of the user's, and where on it we work.
 *
 * @param options arguments of {@code ssh}
 */
record SshAddress(String destination, List<String> options, String directory, String java) {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int OLDEST_JAVA = 17;
    // The statuses of claim.sh.
    private static final int NO_JAVA = 10;
    private static final int FOREIGN = 11;

    static SshAddress of(String destination, Settings settings) {
        List<String> options = new ArrayList<>();
        settings.find(SshKeys.CONFIG).ifPresent(file -> options.addAll(List.of("-F", file.toString())));
        settings.find(SshKeys.PORT).ifPresent(port -> options.addAll(List.of("-p", port.toString())));
        return new SshAddress(
                destination, List.copyOf(options), settings.get(SshKeys.DIRECTORY), settings.get(SshKeys.JAVA));
    }

    String describe() {
        return destination + " over SSH, in " + (directory.matches("~?/.*") ? "" : "~/") + directory;
    }

    /** Logs in, checks Java, and makes the folder ours. The location's address is the one at which the login arrived. */
    AgentLocation claim() throws InterruptedException {
        RemoteHost host = new SshHost(destination, options);
        String line = Shell.line(List.of("sh", "-s", "--", directory, java, Integer.toString(OLDEST_JAVA)));
        byte[] script = Resources.text(SshAddress.class, "claim.sh").getBytes(UTF_8);
        Command claim = Command.run(host, line, new ByteArrayInputStream(script), PATIENCE);
        if (claim.status() == NO_JAVA) {
            throw new DbdynoException(destination + " has no Java " + OLDEST_JAVA + " or later as '" + java + "' ("
                    + said(claim, "java") + ").\nInstall one there, or set target.java to its path.");
        }
        if (claim.status() == FOREIGN) {
            throw new BadInputException(said(claim, "directory") + " on " + destination + " " + said(claim, "foreign")
                    + ".\nSet target.directory to a new folder, or to an empty one that the login owns.");
        }
        claim.orFail(
                "Cannot work in " + directory + " on " + destination,
                "Set target.directory to a folder that the login can create.");
        return new AgentLocation(host, said(claim, "directory"), said(claim, "java"), said(claim, "address"));
    }

    /** A login script may print lines of its own. */
    private String said(Command claim, String name) {
        return Pattern.compile("dbdyno-" + name + "=(.*)")
                .matcher(claim.out())
                .results()
                .map(match -> match.group(1))
                .findFirst()
                .orElseThrow(() -> new DbdynoException(destination
                        + " did not run our command.\nUse a login that has a shell and no forced command."));
    }
}
