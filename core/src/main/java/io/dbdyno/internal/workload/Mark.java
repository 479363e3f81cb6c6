package io.dbdyno.internal.workload;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The comment by which we know an object as ours, such as {@code dbdyno workload=tprocc size=warehouses:4
 * layout=partition:false seed=1 state=complete}. It holds no quote or backslash, so it is safe inside SQL.
 */
public record Mark(String workload, Map<String, String> size, Map<String, String> layout, long seed, boolean complete) {
    /** The one option that is no key: a hash of the file that describes the data. */
    public static final String CONTENT = "content";

    private static final Pattern FORM =
            Pattern.compile("dbdyno workload=(\\S+) size=(\\S*) layout=(\\S*) seed=(-?\\d+) state=(loading|complete)"
                    + "(?: parts=([0-9a-f,]*))?");

    public static Mark of(DataSet data, boolean complete) {
        return new Mark(data.workload(), data.size(), data.layout(), data.seed(), complete);
    }

    /** A comment that is not exactly a mark is someone else's. */
    public static Optional<Mark> parse(String comment) {
        Matcher mark = FORM.matcher(comment);
        try {
            return mark.matches()
                    ? Optional.of(new Mark(
                            decode(mark.group(1)),
                            parseOptions(mark.group(2)),
                            parseOptions(mark.group(3)),
                            Long.parseLong(mark.group(4)),
                            mark.group(5).equals("complete")))
                    : Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** The fingerprints of the parts, such as indexes, that the load gave a table, if its comment has them. */
    public static Optional<List<String>> parts(String comment) {
        Matcher mark = FORM.matcher(comment);
        return Optional.ofNullable(mark.matches() ? mark.group(6) : null).map(all -> List.of(all.split(",", -1)));
    }

    public String comment(List<String> parts) {
        return comment() + " parts=" + String.join(",", parts);
    }

    public Mark understoodBy(DataSet data) {
        return new Mark(workload, size, data.understood(layout), seed, complete);
    }

    public String comment() {
        return "dbdyno workload=" + encode(workload) + " size=" + format(size) + " layout=" + format(layout) + " seed="
                + seed + " state=" + (complete ? "complete" : "loading");
    }

    /** Size and layout together, by the names of their {@code workload.*} keys. */
    public Map<String, String> options() {
        Map<String, String> options = new LinkedHashMap<>(size);
        options.putAll(layout);
        return options;
    }

    /** The options in which this differs from another mark, such as {@code workload.warehouses=4}. */
    public String differenceFrom(Mark other) {
        return options().entrySet().stream()
                .filter(option -> !option.getValue().equals(other.options().get(option.getKey())))
                .map(option -> "workload." + option.getKey() + "=" + option.getValue())
                .collect(Collectors.joining(", "));
    }

    private static String format(Map<String, String> options) {
        return options.entrySet().stream()
                .map(option -> encode(option.getKey()) + ":" + encode(option.getValue()))
                .collect(Collectors.joining(","));
    }

    private static Map<String, String> parseOptions(String text) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String option : text.isEmpty() ? new String[0] : text.split(",", -1)) {
            String[] pair = option.split(":", -1);
            if (pair.length != 2) {
                throw new IllegalArgumentException(option);
            }
            options.put(decode(pair[0]), decode(pair[1]));
        }
        return options;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }

    private static String decode(String text) {
        return URLDecoder.decode(text, StandardCharsets.UTF_8);
    }
}
