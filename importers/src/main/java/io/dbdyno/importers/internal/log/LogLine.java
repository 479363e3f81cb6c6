package io.dbdyno.importers.internal.log;

import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line of a log without colours, padding or a collector's time stamp, and in lower case.
 *
 * @param number from 1
 * @param stamp the time that {@code ts}, a CI job or a container's log put in front of it
 */
record LogLine(int number, String text, @Nullable Stamp stamp) {
    /** Nothing that is read comes later in a line than this. */
    private static final int LONGEST = 2_000;

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;?]{0,20}[A-Za-z]");
    private static final Pattern PADDING = Pattern.compile("[\\h\\p{Cntrl}]+");
    private static final Pattern STAMP = Pattern.compile(
            "\\[?(\\d{4}-\\d\\d-\\d\\d)[t ](\\d\\d:\\d\\d:\\d\\d)(?:[.,]\\d{1,9})?(z| utc| ?[+-]\\d\\d:?\\d\\d)?]?(?: |$)");

    /** The lines that hold something. A last one that may have been cut within a number is left out. */
    static Stream<LogLine> of(String log) {
        boolean cut = !log.isEmpty() && "0123456789.".indexOf(log.charAt(log.length() - 1)) >= 0;
        AtomicInteger number = new AtomicInteger();
        return (cut ? log.substring(0, log.lastIndexOf('\n') + 1) : log)
                .lines()
                .map(line -> clean(number.incrementAndGet(), line))
                .filter(line -> !line.text.isEmpty() && !line.text.startsWith("#"));
    }

    private static LogLine clean(int number, String line) {
        String plain = COLOUR.matcher(line.substring(0, Math.min(line.length(), LONGEST)))
                .replaceAll("");
        String text = PADDING.matcher(plain).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
        Matcher stamp = STAMP.matcher(text);
        return stamp.lookingAt()
                ? new LogLine(
                        number,
                        text.substring(stamp.end()),
                        Stamp.ofIso(stamp.group(1) + "T" + stamp.group(2), stamp.group(3)))
                : new LogLine(number, text, null);
    }

    /** Gives the first match to the reader, and says whether there was one. */
    boolean on(Pattern pattern, Consumer<MatchResult> reader) {
        Matcher match = pattern.matcher(text);
        if (!match.find()) {
            return false;
        }
        reader.accept(match);
        return true;
    }
}
