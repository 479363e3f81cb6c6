package io.dbdyno.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ConnectionLimitTest {
    @Test
    void aRefusalNamesTheLimitAndTheUsersThatFit() {
        assertThat(new ConnectionLimit("the server allows", "max_connections", 10, 2).refusal(32, 32))
                .contains("32 users need 34 connections, but the server allows 10 (max_connections).\n"
                        + "Raise it, or run with --users 8.");
    }

    @Test
    void theLastFreeConnectionMayBeUsed() {
        ConnectionLimit limit = new ConnectionLimit("the server allows", "max_connections", 10, 2);

        assertThat(limit.refusal(8, 8)).isEmpty();
        assertThat(limit.refusal(9, 9)).isPresent();
    }
}
