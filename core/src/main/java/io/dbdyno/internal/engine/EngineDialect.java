package io.dbdyno.internal.engine;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Services;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a workload does differently on one engine, found by {@code ServiceLoader} under the workload's own interface. */
public interface EngineDialect {
    /** The name of the engine that it is written for. */
    String engine();

    /** The one for this engine, or else for the engine whose SQL it runs. */
    static <T extends EngineDialect> Optional<T> find(Class<T> type, Engine engine) {
        return Stream.of(engine.name(), engine.dialect())
                .flatMap(name -> Services.all(type).stream()
                        .filter(dialect -> dialect.engine().equals(name)))
                .findFirst();
    }

    /** The error of a workload that has no SQL for the engine. */
    static BadInputException missing(String workloads, Engine engine, Predicate<Engine> served) {
        return new BadInputException("There is no SQL for " + engine.name() + " in " + workloads + ".\nUse one of: "
                + Engine.all().stream().filter(served).map(Engine::name).collect(Collectors.joining(", ")) + ".");
    }
}
