package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.it.support.Programs;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A private CA with a certificate for 127.0.0.1, in the PEM files that OpenSSL makes. */
record Authority(Path folder) {
    private static final String EC = "-newkey ec -pkeyopt ec_paramgen_curve:P-256";

    static Authority in(Path folder) throws Exception {
        Authority authority = new Authority(Files.createDirectories(folder));
        authority.openssl("req -x509 " + EC + " -nodes -subj /CN=ca -keyout ca-key.pem -out ca.pem");
        authority.issue("server", "127.0.0.1", EC + " -addext subjectAltName=IP:127.0.0.1");
        return authority;
    }

    /** Writes NAME.pem and NAME-key.pem. */
    void issue(String name, String subject, String key) throws Exception {
        openssl("req -x509 -CA ca.pem -CAkey ca-key.pem -addext basicConstraints=CA:FALSE -nodes " + key + " -subj /CN="
                + subject + " -keyout " + name + "-key.pem -out " + name + ".pem");
    }

    /** A client's certificate and key in each form, with the key's passphrase if it has one. */
    List<List<String>> clients(String user) throws Exception {
        issue("rsa", user, "-newkey rsa:2048");
        issue("ec", user, EC);
        openssl("pkey -traditional -in rsa-key.pem -out rsa-old.pem");
        openssl("pkey -traditional -in ec-key.pem -out ec-old.pem");
        openssl("pkcs8 -topk8 -passout pass:Sesame-42 -in rsa-key.pem -out rsa-locked.pem");
        Files.writeString(file("both.pem"), Files.readString(file("ec-key.pem")) + Files.readString(file("ec.pem")));
        return Stream.of(
                        "rsa.pem rsa-key.pem",
                        "rsa.pem rsa-old.pem",
                        "ec.pem ec-old.pem",
                        "both.pem both.pem",
                        "rsa.pem rsa-locked.pem&sslpassword=Sesame-42")
                .map(pair -> Stream.of(pair.split(" ", -1))
                        .map(name -> folder + "/" + name)
                        .toList())
                .toList();
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    private void openssl(String arguments) throws Exception {
        Process process = new ProcessBuilder(Stream.concat(
                                Stream.of(Programs.require("openssl").toString()), Stream.of(arguments.split(" ", -1)))
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
