package io.dbdyno;

import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.plan.Choice;
import io.dbdyno.internal.workload.CodeBuilder;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.random.RandomGenerator;
import javax.sql.DataSource;

/** A schema, its data, its transactions and its checks. It is an immutable description. */
public final class Workload {
    private final Choice choice;

    private Workload(Choice choice) {
        this.choice = choice;
    }

    /**
     * A workload on the class path.
     *
     * @param name such as {@code tprocc}
     * @return the workload, whose options are given with {@link #set}
     */
    public static Workload of(String name) {
        return new Workload(Choice.of(Keys.WORKLOAD, name));
    }

    /**
     * A workload of SQL statements, described in YAML. It needs {@code dbdyno-workloads}.
     *
     * @param file it is read, and any mistake reported, before anything runs
     * @return the workload
     */
    public static Workload file(Path file) {
        return of("sql").set("file", file);
    }

    /**
     * Begins a workload in Java. It runs in this JVM only.
     *
     * @param name names its variant
     * @return a builder
     */
    public static Builder builder(String name) {
        return new CodeBuilder(name);
    }

    /**
     * Sets one of the workload's options.
     *
     * @param key without {@code workload.}, such as {@code warehouses}
     * @param value as for {@link Experiment#set}
     * @return the changed workload
     */
    public Workload set(String key, Object value) {
        return new Workload(choice.set("workload." + key, value));
    }

    /**
     * Names its variant, where an experiment has several workloads.
     *
     * @param name by default, the keys in which it differs from the others
     * @return the changed workload
     */
    public Workload as(String name) {
        return new Workload(choice.as(name));
    }

    Choice choice() {
        return choice;
    }

    @Override
    public String toString() {
        return choice.toString();
    }

    /** Gathers a workload's code. Transactions are called from one thread for each user, all at once. Only dbdyno implements it. */
    public interface Builder {
        /**
         * Adds a step to the set-up. On a managed server the set-up runs once, and every trial starts from a copy of what it
         * left. On a server of yours it runs once for each experiment, on whatever is there.
         *
         * @param step such as a Flyway migration
         * @return this builder
         */
        Builder setup(Setup step);

        /**
         * Adds SQL to the set-up.
         *
         * @param statements run in turn, on one connection
         * @return this builder
         */
        Builder setup(String... statements);

        /**
         * Adds a transaction on the user's own connection. It is committed when the code returns, and rolled back if it
         * throws. After a deadlock it is called again with the same random numbers.
         *
         * @param transaction its name in the results
         * @param weight how often it is drawn, against the others
         * @param code what it does
         * @return this builder
         */
        Builder transaction(String transaction, int weight, Transaction code);

        /**
         * Adds a plain call into the application, which gets its own connections.
         *
         * @param transaction its name in the results
         * @param weight how often it is drawn, against the others
         * @param code what it does
         * @return this builder
         */
        Builder call(String transaction, int weight, Call code);

        /**
         * Adds a consistency condition. A trial after which it does not hold is invalid.
         *
         * @param condition its name in the results
         * @param code tests it
         * @return this builder
         */
        Builder check(String condition, Condition code);

        /**
         * Makes the workload. The builder can go on, to make another with more in it.
         *
         * @return the workload
         */
        Workload build();
    }

    /** A step that creates tables or rows. */
    @FunctionalInterface
    public interface Setup {
        /**
         * Runs the step.
         *
         * @param database gives connections, which the step closes
         * @param random seeded by the experiment
         * @throws Exception ends the experiment
         */
        void run(DataSource database, RandomGenerator random) throws Exception;
    }

    /** A transaction over JDBC. */
    @FunctionalInterface
    public interface Transaction {
        /**
         * Runs it once.
         *
         * @param connection the user's, with autocommit off; it stays open
         * @param random the user's, seeded by the experiment
         * @throws Exception is counted as an error
         */
        void run(Connection connection, RandomGenerator random) throws Exception;
    }

    /** A transaction that is a call into the application. */
    @FunctionalInterface
    public interface Call {
        /**
         * Runs it once.
         *
         * @param random the user's, seeded by the experiment
         * @throws Exception is counted as an error
         */
        void run(RandomGenerator random) throws Exception;
    }

    /** Something that is true of the data after every trial. */
    @FunctionalInterface
    public interface Condition {
        /**
         * Tests it.
         *
         * @param connection in autocommit; it stays open
         * @return whether it holds
         * @throws Exception counts as false, as an {@link AssertionError} does
         */
        boolean holds(Connection connection) throws Exception;
    }
}
