package io.dbdyno.internal.engine.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.internal.Sha256;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** What {@code caching_sha2_password} stores: SHA-256-crypt, but with a salt of 20 bytes, which libraries cut to 16. */
final class Sha2Password {
    private static final String DIGITS = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final int ROUNDS = 5000;

    private Sha2Password() {}

    static String hash(String password) {
        byte[] random = new byte[10];
        new SecureRandom().nextBytes(random);
        String salt = HexFormat.of().formatHex(random);
        return "$A$005$" + salt + encode(crypt(password.getBytes(UTF_8), salt.getBytes(UTF_8)));
    }

    private static byte[] crypt(byte[] key, byte[] salt) {
        MessageDigest sha = Sha256.digest();
        sha.update(key);
        sha.update(salt);
        byte[] alternate = sha.digest(key);
        sha.update(key);
        sha.update(salt);
        sha.update(stretch(alternate, key.length));
        for (int bits = key.length; bits > 0; bits >>= 1) {
            sha.update((bits & 1) == 1 ? alternate : key);
        }
        byte[] digest = sha.digest();
        byte[] keyed = stretch(sha.digest(stretch(key, key.length * key.length)), key.length);
        byte[] salted = stretch(sha.digest(stretch(salt, salt.length * (16 + (digest[0] & 0xff)))), salt.length);
        for (int round = 0; round < ROUNDS; round++) {
            sha.update(round % 2 == 1 ? keyed : digest);
            if (round % 3 != 0) {
                sha.update(salted);
            }
            if (round % 7 != 0) {
                sha.update(keyed);
            }
            digest = sha.digest(round % 2 == 1 ? digest : keyed);
        }
        return digest;
    }

    /** The bytes, repeated up to this length. */
    private static byte[] stretch(byte[] bytes, int length) {
        byte[] longer = new byte[length];
        for (int i = 0; i < length; i++) {
            longer[i] = bytes[i % bytes.length];
        }
        return longer;
    }

    private static String encode(byte[] digest) {
        StringBuilder text = new StringBuilder();
        for (int group = 0; group < 10; group++) {
            int first = group * 21;
            append(text, digest[first % 30], digest[(first + 10) % 30], digest[(first + 20) % 30], 4);
        }
        append(text, (byte) 0, digest[31], digest[30], 3);
        return text.toString();
    }

    private static void append(StringBuilder text, byte high, byte middle, byte low, int digits) {
        int bits = (high & 0xff) << 16 | (middle & 0xff) << 8 | (low & 0xff);
        for (int i = 0; i < digits; i++) {
            text.append(DIGITS.charAt((bits >> (6 * i)) & 63));
        }
    }
}
