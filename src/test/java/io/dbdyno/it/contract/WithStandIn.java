package io.dbdyno.it.contract;

import io.dbdyno.internal.cache.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives {@link StandInKinds} an engine for one test class. */
final class WithStandIn implements BeforeAllCallback, AfterAllCallback {
    StandInEngine engine;
    private Path folder;

    long leftovers() {
        return engine.containers.size() + engine.strayVolumes.size();
    }

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        folder = Files.createTempDirectory("engine");
        engine = new StandInEngine(folder);
        StandInKinds.ENGINE.set(engine.docker());
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException, InterruptedException {
        if (engine != null) {
            StandInKinds.ENGINE.getAndSet(null).client().close();
            engine.close();
        }
        Folders.delete(folder);
    }
}
