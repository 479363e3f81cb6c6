package io.dbdyno.internal.profile;

import io.dbdyno.internal.TextFile;
import io.dbdyno.internal.server.Sha256;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * A workload's YAML file as the value of a key. The value is the text itself, under a line with the file's name, so
 * that stored profiles and agents need no file.
 */
public record WorkloadFile(String name, String text) {
    public static final String KIND = "sql";
    public static final Key<WorkloadFile> KEY =
            Key.of("workload.file", "the YAML file of an sql workload", WorkloadFile::parse, WorkloadFile::stored);
    private static final int MAX_BYTES = 100_000;
    private static final String HEADER = "# from ";

    /** Whether a workload's name is that of a file. */
    public static boolean isPath(String workload) {
        return workload.matches("(?i).*\\.ya?ml");
    }

    /** A key's value in a few words: a file's name and fingerprint stand for its text. */
    public static String brief(Object value) {
        String stored = String.valueOf(value);
        if (!isStored(stored)) {
            return stored;
        }
        WorkloadFile file = parse(stored);
        return file.name + "@" + Sha256.of(file.text).substring(0, 8);
    }

    /** A profile's value, with a relative path taken from the profile's folder. */
    static String beside(Path folder, String value) {
        try {
            return value.isEmpty() || isStored(value) || value.startsWith("~/")
                    ? value
                    : folder.resolve(value).toString();
        } catch (InvalidPathException e) {
            return value;
        }
    }

    private static boolean isStored(String value) {
        return value.startsWith(HEADER) && value.contains("\n");
    }

    private static WorkloadFile parse(String value) {
        if (isStored(value)) {
            int end = value.indexOf('\n');
            return new WorkloadFile(value.substring(HEADER.length(), end), value.substring(end + 1));
        }
        try {
            Path path = Key.path("", "").parse(value);
            String text = TextFile.read(path, MAX_BYTES);
            return new WorkloadFile(String.valueOf(path.getFileName()).replaceAll("\\p{Cntrl}", "?"), text);
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException("the path of a file", e);
        }
    }

    private String stored() {
        return HEADER + name + "\n" + text;
    }
}
