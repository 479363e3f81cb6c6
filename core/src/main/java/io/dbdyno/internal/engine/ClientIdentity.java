package io.dbdyno.internal.engine;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A client's certificate and key, taken from PEM files, as the key store that the drivers want. That is a temporary
 * file, which is useless without a random password that only this process has.
 */
public record ClientIdentity(Path store, String password) {
    private static final int LONGEST_FILE_BYTES = 1 << 20;

    /** By the files' content, so that a renewed certificate is used and a connection costs no conversion. */
    private static final Map<List<String>, ClientIdentity> MADE = new HashMap<>();

    /** The two files may be one. The option is what the URL calls the passphrase. */
    public static synchronized ClientIdentity of(
            String certificate, String key, @Nullable String passphrase, String passphraseOption) {
        String certificates = text(certificate);
        String keyText = text(key);
        return MADE.compute(List.of(certificates, keyText, String.valueOf(passphrase)), (content, made) -> {
            if (made != null && Files.exists(made.store)) {
                return made;
            }
            Certificate[] chain = chain(certificate, certificates);
            try {
                PrivateKey secret =
                        PemKey.read(Path.of(key), keyText, chain[0].getPublicKey(), passphrase, passphraseOption);
                if (!belongTogether(secret, chain[0].getPublicKey())) {
                    throw new InvalidKeyException("it is another certificate's");
                }
                return store(secret, chain);
            } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
                throw new BadInputException(
                        "The key in " + key + " cannot be used with the certificate in " + certificate + ": "
                                + e.getMessage() + ".\nName the key that the certificate was issued for.",
                        e);
            }
        });
    }

    /** False for the forms that only a driver reads, such as DER and PKCS #12. */
    public static boolean isPem(String file) {
        return text(file).contains("-----BEGIN ");
    }

    private static String text(String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            return new String(in.readNBytes(LONGEST_FILE_BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException | InvalidPathException e) {
            throw new BadInputException(
                    "The file " + file
                            + ", which the URL names for TLS, cannot be read.\nCheck its path and its permissions.",
                    e);
        }
    }

    private static Certificate[] chain(String file, String text) {
        String blocks = Pattern.compile("(?s)-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----")
                .matcher(text)
                .results()
                .map(block -> block.group() + "\n")
                .collect(Collectors.joining());
        String refusal =
                "There is no certificate in " + file + ".\nName a PEM file that has the line BEGIN CERTIFICATE.";
        if (blocks.isEmpty()) {
            throw new BadInputException(refusal);
        }
        try {
            return CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(blocks.getBytes(StandardCharsets.ISO_8859_1)))
                    .toArray(Certificate[]::new);
        } catch (GeneralSecurityException e) {
            throw new BadInputException(refusal, e);
        }
    }

    /** A server would only break off the handshake. */
    private static boolean belongTogether(PrivateKey secret, PublicKey open) throws GeneralSecurityException {
        String algorithm = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA")
                .get(open.getAlgorithm());
        if (algorithm == null) {
            return true;
        }
        Signature signature = Signature.getInstance(algorithm);
        signature.initSign(secret);
        byte[] signed = signature.sign();
        signature.initVerify(open);
        return signature.verify(signed);
    }

    private static ClientIdentity store(PrivateKey key, Certificate[] chain) throws GeneralSecurityException {
        String password = UUID.randomUUID().toString();
        try {
            KeyStore keys = KeyStore.getInstance("PKCS12");
            keys.load(null, null);
            // pgJDBC looks under this name alone.
            keys.setKeyEntry("user", key, password.toCharArray(), chain);
            Path file = Files.createTempFile("dbdyno-", ".p12");
            file.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(file)) {
                keys.store(out, password.toCharArray());
            }
            return new ClientIdentity(file, password);
        } catch (IOException e) {
            throw new DbdynoException(
                    "The client's certificate cannot be handed to the driver: " + e
                            + "\nName a folder that can be written with java -Djava.io.tmpdir=FOLDER.",
                    e);
        }
    }

    @Override
    public String toString() {
        return store.toString();
    }
}
