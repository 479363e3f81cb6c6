package io.dbdyno.internal.trial.cpu;

import java.util.NavigableSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** CPU numbers, written as Linux does: {@code 0-3,8}. None at all stands for no pinning, and is written {@code all}. */
public record CpuList(NavigableSet<Integer> cpus) {
    public static final CpuList UNPINNED = new CpuList(new TreeSet<>());

    private static final Pattern RANGE = Pattern.compile("(\\d{1,4})(?:-(\\d{1,4}))?");

    public static CpuList parse(String text) {
        if (text.equals("all")) {
            return UNPINNED;
        }
        NavigableSet<Integer> cpus = new TreeSet<>();
        for (String part : text.strip().split("[,\\s]+", -1)) {
            Matcher range = RANGE.matcher(part);
            int first = range.matches() ? Integer.parseInt(range.group(1)) : -1;
            int last = first < 0 || range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (first < 0 || last < first) {
                throw new IllegalArgumentException("CPU numbers such as 0-3,8, or all");
            }
            IntStream.rangeClosed(first, last).forEach(cpus::add);
        }
        return new CpuList(cpus);
    }

    public boolean pins() {
        return !cpus.isEmpty();
    }

    public CpuList sharedWith(CpuList other) {
        NavigableSet<Integer> shared = new TreeSet<>(cpus);
        shared.retainAll(other.cpus);
        return new CpuList(shared);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",").setEmptyValue("all");
        for (int first : cpus) {
            if (!cpus.contains(first - 1)) {
                int last = first;
                while (cpus.contains(last + 1)) {
                    last++;
                }
                text.add(last == first ? Integer.toString(first) : first + "-" + last);
            }
        }
        return text.toString();
    }
}
