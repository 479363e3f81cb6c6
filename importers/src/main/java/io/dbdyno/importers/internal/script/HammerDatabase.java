package io.dbdyno.importers.internal.script;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The databases that both HammerDB and dbdyno run, with HammerDB 6.0's keys and defaults. */
enum HammerDatabase {
    MARIA("maria", "mariadb", "pass=maria purge=false", "socket=/tmp/mariadb.sock"),
    MYSQL("mysql", "mysql", "pass=mysql", "socket=/tmp/mysql.sock oceanbase_port=2881"),
    POSTGRES(
            "pg",
            "postgresql",
            "superuser=postgres superuserpass=postgres defaultdbase=postgres user=tpcc pass=tpcc tspace=pg_default"
                    + " vacuum=false dritasnap=false oracompat=false cituscompat=false storedprocs=false",
            "host=localhost port=5432 sslmode=prefer");

    static final String CONNECTION = "connection";
    static final String TPCC = "tpcc";

    private static final String SHARED = "count_ware=1 num_vu=1 dbase=tpcc partition=false total_iterations=10000000"
            + " raiseerror=false keyandthink=false driver=timed rampup=2 duration=5 allwarehouse=false timeprofile=false"
            + " async_scale=false async_client=10 async_verbose=false async_delay=1000 connect_pool=false ";
    private static final String MYSQL_TPCC =
            "user=root storage_engine=innodb prepared=false no_stored_procs=false history_pk=false ";
    private static final String MYSQL_CONNECTION = "host=127.0.0.1 port=3306 ssl=false ssl_two_way=false"
            + " ssl_linux_capath=/etc/mysql/certs ssl_windows_capath=C:\\mysql\\certs ssl_ca=ca-cert.pem"
            + " ssl_cert=client-cert.pem ssl_key=client-key.pem ssl_cipher=server ";

    final String prefix;
    /** As in a JDBC URL. */
    final String scheme;

    private final String tpcc;
    private final String connection;

    HammerDatabase(String prefix, String scheme, String tpcc, String connection) {
        this.prefix = prefix;
        this.scheme = scheme;
        this.tpcc = SHARED + (prefix.equals("pg") ? "" : MYSQL_TPCC) + tpcc;
        this.connection = (prefix.equals("pg") ? "" : MYSQL_CONNECTION) + connection;
    }

    static Optional<HammerDatabase> of(String prefix) {
        return Stream.of(values())
                .filter(dialect -> dialect.prefix.equals(prefix))
                .findFirst();
    }

    /** The defaults of one of the two dictionaries, by key without its prefix. */
    Map<String, String> defaults(String dictionary) {
        Map<String, String> defaults = new LinkedHashMap<>();
        for (String pair : (dictionary.equals(TPCC) ? tpcc : connection).split(" ", -1)) {
            defaults.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }
        return defaults;
    }
}
