package io.dbdyno.internal.engine;

import io.dbdyno.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** Reads a private key in any of the PEM forms that OpenSSL writes. */
final class PemKey {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ((?:RSA |EC |ENCRYPTED )?)PRIVATE KEY-----(.*?)-----END", Pattern.DOTALL);
    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;

    private PemKey() {}

    /** The public key is the certificate's. It tells the algorithm, which the older forms leave out. */
    static PrivateKey read(Path file, String text, PublicKey of, @Nullable String passphrase, String passphraseOption)
            throws GeneralSecurityException, IOException {
        Matcher block = BLOCK.matcher(text);
        if (!block.find()) {
            throw new BadInputException("There is no private key in " + file
                    + ".\nName a PEM file that has a line such as BEGIN PRIVATE KEY.");
        }
        if (block.group(2).contains("Proc-Type:")) {
            throw new BadInputException("The key in " + file
                    + " is encrypted in OpenSSL's old way.\nConvert it: openssl pkcs8 -topk8 -in OLD -out NEW");
        }
        byte[] der = Base64.getMimeDecoder().decode(block.group(2));
        KeySpec spec = switch (block.group(1).strip()) {
            case "" -> new PKCS8EncodedKeySpec(der);
            case "ENCRYPTED" -> decrypt(file, der, passphrase, passphraseOption);
            default -> new PKCS8EncodedKeySpec(wrap(der, of));
        };
        return KeyFactory.getInstance(of.getAlgorithm()).generatePrivate(spec);
    }

    private static KeySpec decrypt(Path file, byte[] der, @Nullable String passphrase, String option)
            throws GeneralSecurityException, IOException {
        String fix = ".\nGive its passphrase as " + option + "=... in the URL.";
        if (passphrase == null) {
            throw new BadInputException("The key in " + file + " is encrypted" + fix);
        }
        EncryptedPrivateKeyInfo info = new EncryptedPrivateKeyInfo(der);
        // Java 17 names only the scheme, and leaves the cipher to its parameters.
        String name = info.getAlgName().matches("PBES2|[\\d.]+")
                ? String.valueOf(info.getAlgParameters())
                : info.getAlgName();
        Cipher cipher = Cipher.getInstance(name);
        cipher.init(
                Cipher.DECRYPT_MODE,
                SecretKeyFactory.getInstance(name).generateSecret(new PBEKeySpec(passphrase.toCharArray())),
                info.getAlgParameters());
        try {
            return info.getKeySpec(cipher);
        } catch (InvalidKeySpecException e) {
            throw new BadInputException("The passphrase does not open the key in " + file + fix, e);
        }
    }

    /** PKCS #8 is a version, the algorithm as the public key names it, and the key in its older form. */
    private static byte[] wrap(byte[] key, PublicKey of) {
        byte[] info = of.getEncoded();
        int algorithm = 2 + (info[1] < 0 ? info[1] & 0x7f : 0);
        return element(
                SEQUENCE,
                new byte[] {2, 1, 0},
                Arrays.copyOfRange(info, algorithm, algorithm + 2 + (info[algorithm + 1] & 0x7f)),
                element(OCTET_STRING, key));
    }

    private static byte[] element(int tag, byte[]... parts) {
        int length = Stream.of(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xff) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7f) {
            out.write(0x81);
        }
        out.write(length);
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
