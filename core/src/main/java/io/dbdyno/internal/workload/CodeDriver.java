package io.dbdyno.internal.workload;

import static java.util.Objects.requireNonNull;

import io.dbdyno.Workload;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Draws a user's next lambda by weight, and calls it. */
final class CodeDriver implements WorkloadDriver<CodeDriver.User, Connection> {
    private final List<String> names;
    private final Code.Step[] steps;
    private final Weights weights;
    private final TrialCheck check;
    private volatile boolean answering;

    /** Its generator starts from the same state in each attempt at a transaction, so a retry has the same inputs. */
    static final class User implements RandomGenerator {
        private final SplittableRandom draws;
        private int type;
        private long start;
        private long state;

        private User(SplittableRandom draws) {
            this.draws = draws;
        }

        /** The JDK's generators cannot be set back without being allocated anew. */
        @Override
        public long nextLong() {
            state += SplitMix.STEP;
            return SplitMix.at(state);
        }
    }

    CodeDriver(Code code, TrialCheck check) {
        this.names = List.copyOf(code.steps().keySet());
        this.steps = code.steps().values().toArray(Code.Step[]::new);
        this.weights =
                new Weights(Stream.of(steps).mapToDouble(Code.Step::weight).toArray());
        this.check = check;
        this.answering = Stream.of(steps).noneMatch(step -> step.call() != null && step.weight() > 0);
    }

    @Override
    public List<String> transactions() {
        return names;
    }

    @Override
    public boolean usesConnection() {
        return Stream.of(steps).anyMatch(step -> step.transaction() != null);
    }

    @Override
    public boolean callsApplication() {
        return Stream.of(steps).anyMatch(step -> step.call() != null);
    }

    @Override
    public User user(int index, SplittableRandom random) {
        return new User(random);
    }

    @Override
    public Connection prepare(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        return connection;
    }

    @Override
    public int next(User user) {
        choose(user, weights.draw(user.draws));
        return user.type;
    }

    @Override
    public void choose(User user, int type) {
        user.type = type;
        user.start = user.draws.nextLong();
    }

    @Override
    public void execute(User user, Connection connection) throws Exception {
        Workload.Transaction transaction = steps[user.type].transaction();
        if (transaction == null) {
            execute(user);
        } else {
            user.state = user.start;
            transaction.run(connection, user);
            connection.commit();
        }
    }

    @Override
    public void execute(User user) throws Exception {
        user.state = user.start;
        requireNonNull(steps[user.type].call()).run(user);
        if (!answering) {
            answering = true;
        }
    }

    @Override
    public boolean isAnswering() {
        return answering;
    }

    @Override
    public TrialCheck watch(Connection connection) {
        return check;
    }
}
