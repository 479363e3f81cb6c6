package io.dbdyno.it.tprocc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.workload.WorkloadDriver;
import java.sql.SQLException;
import java.util.SplittableRandom;

/** A seeded user on one connection, driven without the harness so that counts are exact. */
final class OneUser<U, S> {
    private final WorkloadDriver<U, S> driver;
    private final SplittableRandom random = new SplittableRandom(1);
    private final U user;
    private final S statements;

    private OneUser(WorkloadDriver<U, S> driver, Session session) throws SQLException {
        this.driver = driver;
        user = driver.user(0, random.split());
        statements = driver.prepare(session.connection());
        session.seedServer();
    }

    static <U, S> OneUser<U, S> of(WorkloadDriver<U, S> driver, Session session) throws SQLException {
        return new OneUser<>(driver, session);
    }

    void runMix(int count) throws Exception {
        for (int i = 0; i < count; i++) {
            driver.next(user);
            driver.execute(user, statements);
        }
    }

    /** Runs the draws of one transaction and passes over the rest. Each is a new user's, so fixed choices vary too. */
    void runOnly(String transaction, int count) throws Exception {
        assertThat(driver.transactions()).contains(transaction);
        int done = 0;
        while (done < count) {
            U drawn = driver.user(0, random.split());
            if (driver.transactions().get(driver.next(drawn)).equals(transaction)) {
                driver.execute(drawn, statements);
                done++;
            }
        }
    }

    /** Draws inputs for this transaction only, so that they are the same in every call mode. */
    void runChosen(String transaction, int count) throws Exception {
        for (int i = 0; i < count; i++) {
            driver.choose(user, driver.transactions().indexOf(transaction));
            driver.execute(user, statements);
        }
    }
}
