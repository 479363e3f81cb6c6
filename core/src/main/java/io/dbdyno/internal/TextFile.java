package io.dbdyno.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a text file that a person saved, whatever their editor made of it. */
public final class TextFile {
    private TextFile() {}

    /** The path that a user typed. */
    public static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            if (name.indexOf(0) < 0 && name.indexOf(0xfffd) < 0 && File.separatorChar == '/') {
                return asBytes(name);
            }
            throw new BadInputException(
                    "'" + name + "' cannot be a file's path here.\nCheck it, and that the locale is a UTF-8 one.", e);
        }
    }

    /** The text with {@code \n} line ends. UTF-8 and UTF-16 are recognised, and anything else is taken as Latin-1. */
    public static String read(Path file, int maxBytes) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + " is a folder.\nGive the path of a file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new BadInputException(file + " is larger than the limit of " + Units.bytes(maxBytes)
                        + ".\nCheck that it is the file you meant.");
            }
            String text = decode(bytes);
            return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                    .replace("\r\n", "\n")
                    // HammerDB's console begins its lines with a carriage return.
                    .replace("\n\r", "\n")
                    .replace('\r', '\n');
        } catch (NoSuchFileException e) {
            throw new BadInputException("There is no file " + file + ".\nCheck the path.", e);
        } catch (IOException e) {
            throw new BadInputException("Cannot read " + file + " (" + e + ").\nCheck its permissions.", e);
        }
    }

    /** Under the C locale Java takes no accents in a path, but it does take their bytes from a URI. */
    private static Path asBytes(String name) {
        Path path = Path.of(URI.create("file:///"
                + URLEncoder.encode(name.replaceAll("/+", "/").replaceFirst("^/", ""), UTF_8)
                        .replace("+", "%20")
                        .replace("%2F", "/")));
        return name.startsWith("/") ? path : path.subpath(0, path.getNameCount());
    }

    private static String decode(byte[] bytes) {
        if (bytes.length >= 2) {
            int first = bytes[0] & 0xff;
            int second = bytes[1] & 0xff;
            if ((first == 0xff && second == 0xfe) || (first != 0 && second == 0)) {
                return new String(bytes, StandardCharsets.UTF_16LE);
            }
            if ((first == 0xfe && second == 0xff) || (first == 0 && second != 0)) {
                return new String(bytes, StandardCharsets.UTF_16BE);
            }
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            return new String(bytes, ISO_8859_1);
        }
    }
}
