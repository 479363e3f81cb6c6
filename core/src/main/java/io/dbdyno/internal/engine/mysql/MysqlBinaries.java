package io.dbdyno.internal.engine.mysql;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.Sha256;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.mariadb.Installation;
import io.dbdyno.internal.engine.mariadb.MariadbBinaries;
import io.dbdyno.internal.engine.server.Placement;
import io.dbdyno.internal.engine.server.ServerConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A MySQL server's commands. */
final class MysqlBinaries extends MariadbBinaries {
    MysqlBinaries(Installation installation) throws IOException {
        super(installation, new MysqlSetup(installation.version()), Sha256.of(installation.executable()), null);
    }

    /** The root account that the server makes is dropped before any port is open. */
    @Override
    public Command initialise(Placement placement, ServerConfig config) throws IOException {
        Path script = placement.folder().resolve("bootstrap.sql");
        Files.writeString(script, Resources.text(MysqlBinaries.class, "bootstrap.sql"));
        ServerOptions options = setup().forStoring(config.options())
                .with("innodb_buffer_pool_size", "128M")
                .with("innodb_doublewrite", "0")
                .with("innodb_flush_method", "nosync")
                .with("performance_schema", "OFF");
        String file = writeOptions(placement, options, 0, ServerOptions.NONE.with("init_file", script.toString()));
        return new Command(List.of(executable().toString(), file, "--initialize-insecure"), null);
    }
}
