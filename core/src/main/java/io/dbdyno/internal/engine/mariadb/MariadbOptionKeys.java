package io.dbdyno.internal.engine.mariadb;

import static io.dbdyno.internal.engine.OptionKeys.option;
import static io.dbdyno.internal.engine.OptionKeys.size;

import io.dbdyno.internal.key.Aspect;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Scaling;

/** What the options of MariaDB and MySQL change, and how they scale. */
final class MariadbOptionKeys {
    static final Key<String> INNODB_BUFFER_POOL_SIZE =
            option("innodb_buffer_pool_size", Aspect.MEMORY).scales(size(32));

    static final Key<String> KEY_BUFFER_SIZE =
            option("key_buffer_size", Aspect.MEMORY).scales(size(16));
    static final Key<String> ARIA_PAGECACHE_BUFFER_SIZE =
            option("aria_pagecache_buffer_size", Aspect.MEMORY).scales(size(16));

    static final Key<String> INNODB_LOG_FILE_SIZE =
            option("innodb_log_file_size").scales(size(64));
    static final Key<String> INNODB_REDO_LOG_CAPACITY =
            option("innodb_redo_log_capacity").scales(size(64));

    static final Key<String> INNODB_LOG_BUFFER_SIZE =
            option("innodb_log_buffer_size").scales(size(16));

    static final Key<String> INNODB_LOG_FILES_IN_GROUP =
            option("innodb_log_files_in_group").scales(Scaling.squareRoot(2));

    static final Key<String> INNODB_FLUSH_LOG_AT_TRX_COMMIT =
            option("innodb_flush_log_at_trx_commit", Aspect.DURABILITY);
    static final Key<String> INNODB_DOUBLEWRITE = option("innodb_doublewrite", Aspect.DURABILITY);
    static final Key<String> LOG_BIN = option("log_bin", Aspect.DURABILITY);
    static final Key<String> SYNC_BINLOG = option("sync_binlog", Aspect.DURABILITY);
    static final Key<String> TX_ISOLATION = option("tx_isolation", Aspect.DURABILITY);
    static final Key<String> TRANSACTION_ISOLATION = option("transaction_isolation", Aspect.DURABILITY);
    static final Key<String> RPL_SEMI_SYNC_MASTER_ENABLED = option("rpl_semi_sync_master_enabled", Aspect.DURABILITY);
    static final Key<String> WSREP_ON = option("wsrep_on", Aspect.DURABILITY);
    static final Key<String> GENERAL_LOG = option("general_log", Aspect.DURABILITY);
    static final Key<String> PERFORMANCE_SCHEMA = option("performance_schema", Aspect.DURABILITY);

    static final Key<String> SSL = option("ssl", Aspect.TRANSPORT);
    static final Key<String> SSL_CIPHER = option("ssl_cipher", Aspect.TRANSPORT);
    static final Key<String> TLS_VERSION = option("tls_version", Aspect.TRANSPORT);
    static final Key<String> TLS_CIPHERSUITES = option("tls_ciphersuites", Aspect.TRANSPORT);

    private MariadbOptionKeys() {}
}
