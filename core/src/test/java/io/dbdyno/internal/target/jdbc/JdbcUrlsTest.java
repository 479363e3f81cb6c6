package io.dbdyno.internal.target.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.key.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcUrlsTest {
    private static final String PREFIX = "jdbc:mariadb://";

    private final Passwords passwords = new Passwords();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    h/db?password=s3                              | h/db                      | s3
                    h/db?user=u&PassWord=s3&sslMode=trust         | h/db?user=u&sslMode=trust | s3
                    h/db?password=s3&user=u                       | h/db?user=u               | s3
                    h/db?password=a$b@c#d&e%f;g {h}&user=u        | h/db?user=u               | a$b@c#d&e%f;g {h}
                    h/db?user=me@corp&password=x=y?z              | h/db?user=me@corp         | x=y?z
                    h/db;password=s3                              | h/db                      | s3
                    u:s3@h:3307/db                                | h:3307/db?user=u          | s3
                    u:s%403+@[::1]/db?sslMode=trust               | [::1]/db?sslMode=trust&user=u | s@3+
                    u:a$b@c#d&e%f;g {h}@h/db                      | h/db?user=u               | a$b@c#d&e%f;g {h}
                    u:a/b?c@h/db                                  | h/db?user=u               | a/b?c
                    u:p@ss?x@h/db                                 | h/db?user=u               | p@ss?x
                    u:s3@h:1,u:s3@i:2/db                          | h:1,i:2/db?user=u         | s3
                    u:s3@[h:1,i:2]/db                             | [h:1,i:2]/db?user=u       | s3
                    u:s3@address=(host=h)/db                      | address=(host=h)/db?user=u | s3
                    h/db?pass%77ord=s3&ssl-ca=ca.pem              | h/db?ssl-ca=ca.pem        | s3
                    h/db?password1=s3&password2=b&password3=c     | h/db                      | s3
                    h/db?password=s3&useUnicode=true              | h/db?useUnicode=true      | s3
                    h/db?password=s3&serverTimezone=UTC           | h/db?serverTimezone=UTC   | s3
                    h/db?password=s3&maxAllowedPacket=9           | h/db?maxAllowedPacket=9   | s3
                    h/db?xdevapi.ssl-keystore-password=k&password=s3 | h/db                   | s3
                    address=(host=h)(user=u)(password=s3)/db      | address=(host=h)(user=u)/db | s3
                    address=(PASSWORD=a,b=c)d@/?)(host=h)/db      | address=(host=h)/db       | a,b=c)d@/?
                    (host=h,user=me@corp,password=s%403)/db       | (host=h,user=me@corp)/db  | s@3
                    ( password =s,3,host=h)/db?user=u             | (host=h)/db?user=u        | s,3
                    g,(host=h,password=s3,port=1),(host=i,password=s3)/db | g,(host=h,port=1),(host=i)/db | s3
                    u:12/34@h/db                                  | h/db?user=u               | 12/34
                    """)
    void movesThePasswordOutOfTheUrl(String typed, String stripped, String password) {
        assertThat(JdbcUrls.withoutSecrets(PREFIX + typed, passwords)).isEqualTo(PREFIX + stripped);
        assertThat(passwords.forUrl(PREFIX + stripped)).contains(password);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "h/db",
                "h:1,i:2/my-db?user=me@corp",
                "localhost/db?localSocket=/run/a@b/s.sock",
                "h/password",
                "h/db?disconnectOnExpiredPasswords=false"
            })
    void leavesAUrlWithoutSecretsAsItIs(String typed) {
        assertThat(JdbcUrls.withoutSecrets(PREFIX + typed, passwords)).isEqualTo(PREFIX + typed);
        assertThat(passwords.forUrl(PREFIX + typed)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mariadb://h/db?password=Top&Secret=Tail99                     | cut short at '&'
            postgresql://h/db?sslpassword=Top&Tail=99&user=u              | cut short at '&'
            mysql://(host=h,password=Top,Secret=Tail99)/db                | cut short at ','
            mysql://address=(host=h)(password=Top)(Secret=Tail99)/db      | cut short at ')'
            mysql://address=(host=h)(password=Top)/Tail99)/db             | cut short at ')'
            mysql://address=(host=h)(password=Top),Tail99)/db             | cut short at ')'
            mysql://address=(host=h)(password=Top/Tail99                  | cut short at ')'
            mysql://u:Top@h,u:Tail99@i/db                                 | two different passwords
            mysql://u:Top@h,v:Tail99@i/db                                 | different accounts
            mysql://(host=h,password=Top),(host=i,password=Tail99)/db     | two different passwords
            """)
    void refusesWhatWouldBeMisreadAndShowsNoneOfIt(String typed, String cause) {
        assertThatThrownBy(() -> JdbcUrls.withoutSecrets("jdbc:" + typed, passwords))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause)
                .message()
                .doesNotContain("Top", "Secret", "Tail");
        assertThat(JdbcUrls.shown("jdbc:" + typed)).doesNotContain("Top", "Secret", "Tail");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            address=(protocol=tcp)(host=127.0.0.1)(port=7)(user=u)   | 127.0.0.1:7           | true
            (host=::1,port=7)                                        | [::1]:7               | true
            [(address=localhost:7),address=(host=db1)(type=replica)] | localhost:7,db1:3306  | false
            """)
    void aDescribedHostIsKnownByItsAddress(String hosts, String server, boolean local) {
        String url = "jdbc:mysql://" + hosts + "/db";
        assertThat(Engine.of(url).urls().locate(url).describe()).isEqualTo("db on " + server);
        assertThat(Engine.of(url).urls().locate(url).local()).isEqualTo(local);
    }

    @Test
    void keyStorePasswordsStillReachTheDriver() {
        Context context = Context.silent();
        String url = JdbcUrls.withoutSecrets(
                PREFIX + "h/db?keyStorePassword=one&keyStore=k.p12&keyPassword=two", context.passwords());

        assertThat(url).isEqualTo(PREFIX + "h/db?keyStore=k.p12");
        assertThat(Login.endpoint(Settings.EMPTY.with(JdbcKeys.URL, url), context)
                        .secrets())
                .isEqualTo(Map.of("keyStorePassword", "one", "keyPassword", "two"));
    }
}
