package io.dbdyno.internal.target;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Services;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.engine.server.ServerKind;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Cost;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A kind of target that a profile can name, found by {@code ServiceLoader}. */
public interface TargetKind {
    String name();

    /** Its {@code target.*} keys. */
    List<Key<?>> keys();

    /** The key that means this kind of target even where {@code target.kind} is not given, such as a URL. */
    default Optional<Key<?>> impliedBy() {
        return Optional.empty();
    }

    /** Refuses, with a {@code BadInputException}, keys that do not fit together. Touches nothing. */
    default void validate(Settings settings) {}

    /** Whether it can run a workload that needs no database where the server would be. */
    default boolean runsBareWork() {
        return false;
    }

    /** The version of the server that would be started, where that is known without starting or asking one. */
    default Optional<String> serverVersion(Settings settings, Context context) {
        return Optional.empty();
    }

    /** What running these variants would involve, for the plan. Touches no server and no network, and writes nothing. */
    Outline outline(TargetRequest booking, Context context);

    /** Opens the target for all the variants of this kind in an experiment. */
    OpenTarget open(TargetRequest booking, Context context) throws InterruptedException;

    /** Starts the server that the settings describe, and keeps it up. */
    default RunningDatabase start(Settings settings, Context context) throws InterruptedException {
        throw new BadInputException("A target of kind " + name()
                + " cannot be kept running between experiments.\nGive it to Experiment.on instead.");
    }

    /** Names the machines that the variant needs. Variants with different names run one after the other, not in shared blocks. */
    default String turn(Settings settings) {
        return "";
    }

    /** Whether an earlier attempt left something that opening the target deals with, even if no trial remains. */
    default boolean hasLeftovers(Journal journal) {
        return false;
    }

    /** Whether it can put the load generator of a {@code jdbc} target where {@code target.client} says. */
    default boolean hosts(String client) {
        return false;
    }

    /** Those of its keys that then apply. */
    default List<Key<?>> clientKeys() {
        return List.of();
    }

    /**
     * A target's part of the plan.
     *
     * @param setup a rough time for loading and whatever else comes before the first trial
     * @param perTrial a rough time for a reset and a check
     * @param cost of the machines that it rents, if any
     */
    record Outline(List<String> lines, Duration setup, Duration perTrial, Optional<Cost> cost) {
        public Outline(List<String> lines, Duration setup, Duration perTrial) {
            this(lines, setup, perTrial, Optional.empty());
        }
    }

    /** The kind that gets the variant's booking: its own, or the one that hosts its load generator. */
    static TargetKind running(Settings settings) {
        TargetKind own = of(settings);
        return own.delegate(settings).orElse(own);
    }

    /** Another kind that runs this variant. */
    default Optional<TargetKind> delegate(Settings settings) {
        return Optional.empty();
    }

    static TargetKind of(Settings settings) {
        return Names.pick("target", settings.get(Keys.TARGET), Services.all(TargetKind.class), TargetKind::name);
    }

    /** The name of the server's engine, where that is known without starting or asking one. */
    default Optional<String> engine(Settings settings) {
        return settings.find(ServerKeys.ENGINE)
                .map(name -> ServerKind.of(settings).name());
    }
}
