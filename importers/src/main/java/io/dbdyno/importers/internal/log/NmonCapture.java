package io.dbdyno.importers.internal.log;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.source.Source;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.model.Figures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The complete snapshots of an nmon recording.
 *
 * @param snapshots in order, each over the time since the one before, in {@link Stamp#seconds}
 * @param dropped snapshots that lack a row or their time
 */
record NmonCapture(Path file, String host, List<Span> snapshots, int dropped) {
    static final String USER = "host.userPercent";
    static final String SYSTEM = "host.systemPercent";
    static final String IDLE = "host.idlePercent";
    static final String FREE = "host.memoryFreeBytes";
    static final double KIB = 1024;

    private static final Pattern SIGN = Pattern.compile("(?im)^[ \\t\"]{0,9}AAA\"?([,;\\t])[ \"]{0,9}progname");
    private static final Pattern SECTION = Pattern.compile("cpu_all|mem|net|disk(?:read|write|xfer)\\d{0,3}");
    private static final Pattern TAG = Pattern.compile("t\\d{1,9}");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,15}(?:[.,]\\d{1,9})?");
    private static final Pattern VIRTUAL = Pattern.compile("(?:dm-|md|loop|z?ram|drbd|bcache).*|nvme\\d+c\\d+n\\d+");
    private static final Pattern PARTITION = Pattern.compile("(.{1,60}\\d)p\\d{1,3}|(.{0,60}\\D)\\d{1,3}");

    static boolean recognises(String text) {
        return SIGN.matcher(text).find();
    }

    /** A file holds several if they were joined. Rows may be in any order, as after the sorting that nmon advises. */
    static List<NmonCapture> read(Source source) {
        Matcher sign = SIGN.matcher(source.text());
        String separator = sign.find() ? sign.group(1) : ",";
        List<NmonCapture> captures = new ArrayList<>();
        Rows rows = new Rows(source.file());
        for (Iterator<String> lines = uncut(source.text()).lines().iterator(); lines.hasNext(); ) {
            List<String> fields = Stream.of(
                            lines.next().toLowerCase(Locale.ROOT).split(separator, -1))
                    .map(field -> field.replace("\"", "").strip())
                    .toList();
            if (fields.size() > 2) {
                if (fields.get(1).equals("progname") && !rows.times.isEmpty()) {
                    captures.add(rows.capture());
                    rows = new Rows(source.file());
                }
                rows.add(fields);
            }
        }
        captures.add(rows.capture());
        return captures;
    }

    /** nmon ends every line. One that has no end is whole only if it stops at a decimal, of which nmon prints one. */
    private static String uncut(String text) {
        return text.substring(Math.max(0, text.length() - 12)).matches("(?s).*(?:\\.\\d,?|-\\p{Alpha}{3}-\\d{4})")
                ? text
                : text.substring(0, text.lastIndexOf('\n') + 1);
    }

    /** The rows of one recording. */
    private static final class Rows {
        private final Path file;
        private final Map<String, List<String>> headers = new HashMap<>();
        private final Map<String, Map<String, List<String>>> rows =
                new TreeMap<>(Comparator.comparingLong(tag -> Long.parseLong(tag.substring(1))));
        private final Map<String, Stamp> times = new HashMap<>();
        private String host = "";

        private Rows(Path file) {
            this.file = file;
        }

        private void add(List<String> fields) {
            String section = fields.get(0);
            boolean tagged = TAG.matcher(fields.get(1)).matches();
            if (section.equals("aaa") && fields.get(1).equals("host")) {
                host = fields.get(2);
            } else if (section.equals("zzzz") && tagged && fields.size() > 3) {
                Optional.ofNullable(Stamp.of(fields.get(3), fields.get(2), null))
                        .ifPresent(time -> times.put(fields.get(1), time));
            } else if (SECTION.matcher(section).matches()) {
                List<String> values = fields.subList(2, fields.size());
                if (!tagged) {
                    headers.putIfAbsent(
                            section,
                            values.stream().takeWhile(name -> !name.isEmpty()).toList());
                } else if (rows.computeIfAbsent(fields.get(1), absent -> new HashMap<>())
                                .put(section, values)
                        != null) {
                    throw new BadInputException(file + " has two " + section.toUpperCase(Locale.ROOT)
                            + " rows for one snapshot.\nGive each nmon capture as it was written.");
                }
            }
        }

        private NmonCapture capture() {
            Set<String> devices = headers.entrySet().stream()
                    .filter(header -> header.getKey().startsWith("disk"))
                    .flatMap(header -> header.getValue().stream())
                    .collect(toSet());
            Set<String> disks =
                    devices.stream().filter(name -> isWholeDisk(name, devices)).collect(toSet());
            List<Span> snapshots = new ArrayList<>();
            Stamp before = null;
            long expected = -1;
            for (Map.Entry<String, Map<String, List<String>>> snapshot : rows.entrySet()) {
                Stamp time = times.get(snapshot.getKey());
                long number = Long.parseLong(snapshot.getKey().substring(1));
                if (time != null && isComplete(snapshot.getValue())) {
                    // The first is taken a second after nmon starts.
                    long from = before == null || number != expected
                            ? time.seconds() - 1
                            : Math.min(before.seconds(), time.seconds() - 1);
                    snapshots.add(
                            new Span((double) from, (double) time.seconds(), figures(snapshot.getValue(), disks)));
                }
                before = time;
                expected = number + 1;
            }
            if (snapshots.isEmpty()) {
                throw new BadInputException(file + " has an nmon capture with no complete snapshot.\nLeave it out.");
            }
            return new NmonCapture(file, host, snapshots, Math.max(rows.size(), times.size()) - snapshots.size());
        }

        private boolean isComplete(Map<String, List<String>> snapshot) {
            return headers.containsKey("cpu_all")
                    && headers.entrySet().stream()
                            .allMatch(header -> snapshot.containsKey(header.getKey())
                                    // Interfaces come and go, and not every version fills in the count of CPUs.
                                    && (!header.getKey().startsWith("disk")
                                            || snapshot.getOrDefault(header.getKey(), List.of())
                                                            .size()
                                                    >= header.getValue().size()));
        }

        private Map<String, Double> figures(Map<String, List<String>> snapshot, Set<String> disks) {
            Map<String, Double> figures = new HashMap<>();
            snapshot.forEach((section, values) -> {
                List<String> names = headers.getOrDefault(section, List.of());
                if (section.equals("net")
                        && values.stream().filter(value -> !value.isEmpty()).count() != names.size()) {
                    return;
                }
                for (int at = 0; at < Math.min(names.size(), values.size()); at++) {
                    String name = names.get(at);
                    double value = NUMBER.matcher(values.get(at)).matches()
                            ? Double.parseDouble(values.get(at).replace(',', '.'))
                            : Double.NaN;
                    if (!section.startsWith("disk") || disks.contains(name)) {
                        put(
                                figures,
                                section.startsWith("disk")
                                        ? section.substring(0, section.startsWith("diskwrite") ? 9 : 8)
                                        : name,
                                value);
                    }
                }
            });
            figures.put(
                    Figures.HOST_CPU,
                    figures.getOrDefault(USER, Double.NaN) + figures.getOrDefault(SYSTEM, Double.NaN));
            figures.values().removeIf(value -> value.isNaN());
            return figures;
        }
    }

    /** Partitions, RAID sets and logical volumes repeat their disks' traffic. */
    private static boolean isWholeDisk(String name, Set<String> devices) {
        Matcher partition = PARTITION.matcher(name);
        return !VIRTUAL.matcher(name).matches()
                && !(partition.matches()
                        && devices.contains(requireNonNullElse(partition.group(1), partition.group(2))));
    }

    private static void put(Map<String, Double> figures, String column, double value) {
        switch (column.endsWith("-read-kb/s") ? "received" : column.endsWith("-write-kb/s") ? "sent" : column) {
            case "user%" -> figures.put(USER, value);
            case "sys%" -> figures.put(SYSTEM, value);
            case "wait%" -> figures.put(Figures.HOST_IOWAIT, value);
            case "idle%" -> figures.put(IDLE, value);
            case "steal%" -> figures.put(Figures.HOST_STEAL, value);
            case "cpus" -> figures.put(Figures.HOST_CPUS, value);
            case "memfree" -> figures.put(FREE, value * KIB * KIB);
            case "diskread" -> figures.merge(Figures.HOST_DISK_READ, value * KIB, Double::sum);
            case "diskwrite" -> figures.merge(Figures.HOST_DISK_WRITE, value * KIB, Double::sum);
            case "diskxfer" -> figures.merge(Figures.HOST_DISK_OPERATIONS, value, Double::sum);
            case "received" -> figures.merge(Figures.HOST_NETWORK_RECEIVED, value * KIB, Double::sum);
            case "sent" -> figures.merge(Figures.HOST_NETWORK_SENT, value * KIB, Double::sum);
            default -> {}
        }
    }

    String times() {
        return Stamp.show((long) snapshots.get(0).to()) + " to "
                + Stamp.show((long) snapshots.get(snapshots.size() - 1).to());
    }

    /** The whole capture in a sentence. */
    String summary() {
        Map<String, Double> means = Span.means(snapshots);
        String cpu = Stream.of(
                        figure("user %.1f%%", means.get(USER), 1),
                        figure("system %.1f%%", means.get(SYSTEM), 1),
                        figure("I/O wait %.1f%%", means.get(Figures.HOST_IOWAIT), 1),
                        figure("idle %.1f%%", means.get(IDLE), 1),
                        figure("steal %.1f%%", means.get(Figures.HOST_STEAL), 1),
                        figure("disk reads %.1f KB/s", means.get(Figures.HOST_DISK_READ), KIB),
                        figure("disk writes %.1f KB/s", means.get(Figures.HOST_DISK_WRITE), KIB),
                        figure(
                                "peak steal %.1f%%",
                                all(Figures.HOST_STEAL).max(Double::compare).orElse(null), 1),
                        figure(
                                "lowest free memory %.1f MB",
                                all(FREE).min(Double::compare).orElse(null), KIB * KIB))
                .flatMap(Optional::stream)
                .collect(joining(", "));
        return file + " has " + Units.count(snapshots.size(), "complete snapshot")
                + (dropped > 0 ? " (and " + dropped + " incomplete, left out)" : "") + " from " + times()
                + ". Over all of them: " + cpu + ".";
    }

    private Stream<Double> all(String figure) {
        return snapshots.stream()
                .flatMap(snapshot -> Stream.ofNullable(snapshot.values().get(figure)));
    }

    private static Optional<String> figure(String format, @Nullable Double value, double unit) {
        return Optional.ofNullable(value).map(known -> String.format(Locale.ROOT, format, known / unit));
    }
}
