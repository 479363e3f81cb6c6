package io.dbdyno.internal.target.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class BorrowingTest {
    private static Borrowing from(Callable<Connection> source) {
        return new Borrowing(
                (DataSource) Proxy.newProxyInstance(
                        BorrowingTest.class.getClassLoader(),
                        new Class<?>[] {DataSource.class},
                        (proxy, method, arguments) -> source.call()),
                Duration.ofMillis(500));
    }

    @Test
    void aPoolThatWouldWaitForEverIsGivenUpOn() throws InterruptedException {
        CountDownLatch released = new CountDownLatch(1);
        Borrowing exhausted = from(() -> {
            try {
                new CountDownLatch(1).await();
            } finally {
                released.countDown();
            }
            throw new SQLException();
        });

        assertThatThrownBy(exhausted::take).hasMessageContaining("no connection came within");
        assertThat(released.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void aUrlInTheSourcesErrorIsCutOut() {
        Borrowing wrong = from(() -> {
            throw new SQLException("No suitable driver for jdbc:maria://127.0.0.1/db?password=open sesame");
        });

        assertThatThrownBy(wrong::take)
                .hasMessage("No suitable driver for jdbc:...")
                .hasNoCause();
    }
}
