package io.dbdyno.cloud.internal.machine;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.cloud.internal.fleet.Ec2Keys;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.key.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The MariaDB package that an order asks for.
 *
 * @param version of two or three numbers
 * @param pinned the whole name of the one build that will do
 */
public record ServerPackage(boolean ofRhel, String version, Optional<String> pinned) {
    private static final List<String> RHEL_STREAMS = List.of("10.3", "10.5", "10.11");
    private static final Pattern FULL =
            Pattern.compile("(mariadb|MariaDB)-server-(?:\\d+:)?(\\d+\\.\\d+\\.\\d+)-[^-]+\\.(x86_64|aarch64)");

    /** Refuses what no machine could install, before one is paid for. */
    public static void validate(Settings settings) {
        String version = version(settings);
        if (!version.contains(".")) {
            throw new BadInputException("target.server-version " + version
                    + " names no MariaDB series.\nGive one such as 10.11, or a release such as 11.4.5.");
        }
        if (settings.get(Ec2Keys.PACKAGE_SOURCE) == Ec2Keys.Source.RHEL && !RHEL_STREAMS.contains(series(version))) {
            throw new BadInputException("RHEL 8 has no MariaDB " + version + ", only " + String.join(", ", RHEL_STREAMS)
                    + ".\nSet target.package-source to mariadb.");
        }
        for (String pin : settings.list(Ec2Keys.PINNED_PACKAGES)) {
            if (!FULL.matcher(pin).matches()) {
                throw new BadInputException(
                        "target.pinned-packages has " + pin
                                + ", which is not a server package's whole name.\nGive one such as MariaDB-server-11.4.5-1.el8.x86_64.");
            }
        }
    }

    static ServerPackage of(Settings settings, String architecture) {
        String version = version(settings);
        Ec2Keys.Source source = settings.get(Ec2Keys.PACKAGE_SOURCE);
        boolean auto = source == Ec2Keys.Source.AUTO;
        // A stream has only some of a series' releases, and MariaDB's archive has them all.
        boolean rhel = auto ? RHEL_STREAMS.contains(version) : source == Ec2Keys.Source.RHEL;
        return settings.list(Ec2Keys.PINNED_PACKAGES).stream()
                .map(FULL::matcher)
                .filter(Matcher::matches)
                .filter(pin -> pin.group(3).equals(architecture) && ServerKeys.matches(version, pin.group(2)))
                .map(pin -> new ServerPackage(
                        pin.group(1).equals("mariadb"),
                        pin.group(2),
                        Optional.of(pin.group().replaceFirst("-\\d+:", "-"))))
                .filter(pin -> auto || pin.ofRhel == rhel)
                .min(Comparator.comparing(pin -> pin.ofRhel != rhel))
                .orElse(new ServerPackage(rhel, version, Optional.empty()));
    }

    /** The arguments of {@code mariadb.sh}. */
    List<String> arguments(String architecture) {
        boolean release = !series(version).equals(version);
        List<String> arguments = new ArrayList<>(List.of(
                name(), pinned.orElse(release ? name() + "-" + version : name()), ofRhel ? series(version) : "none"));
        if (!ofRhel) {
            // dnf takes the first that answers. The mirrors drop old releases and ended series; the archive keeps them.
            if (!release) {
                arguments.add("https://rpm.mariadb.org/" + version + "/rhel/8/" + architecture);
            }
            for (String system : List.of("rhel8-", "centos8-")) {
                arguments.add("https://archive.mariadb.org/mariadb-" + version + "/yum/" + system
                        + architecture.replace("x86_64", "amd64"));
            }
        }
        return arguments;
    }

    /** Gives the installed package's name back, if it is what was asked for. */
    String require(String installed) {
        Matcher found = FULL.matcher(installed);
        if (!found.matches()
                || !installed.startsWith(name())
                || !ServerKeys.matches(version, found.group(2))
                || !pinned.orElse(installed).equals(installed)) {
            throw new DbdynoException(
                    "The server has " + installed + ", but " + describe()
                            + " was asked for.\nCheck target.server-version, target.package-source and target.pinned-packages, and that the image has no MariaDB of its own.");
        }
        return installed;
    }

    String describe() {
        return pinned.orElse("MariaDB " + version + " from " + (ofRhel ? "RHEL" : "MariaDB's repository"));
    }

    private String name() {
        return ofRhel ? "mariadb-server" : "MariaDB-server";
    }

    private static String version(Settings settings) {
        return settings.find(ServerKeys.VERSION).orElse(Ec2Keys.DEFAULT_VERSION);
    }

    private static String series(String version) {
        return version.replaceFirst("^(\\d+\\.\\d+)\\.\\d+$", "$1");
    }
}
