package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Counters;
import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.model.TimeShare;
import io.dbdyno.internal.trial.probe.Sample;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Watches a trial's server through the control connection. */
record ServerWatch(
        ControlConnection control, Counters server, WorkloadDriver<?, ?> driver, TimeShares tops, Observer observer)
        implements Watch {

    private static final Duration SAMPLE_PATIENCE = Duration.ofMillis(300);

    @Override
    public Edge edge() throws SQLException, InterruptedException {
        return control.ask(ControlConnection.PATIENCE, connection -> {
            // First, since another client's table lock can hold up the workload's query.
            Sample counted = read(connection);
            // A query counts what was committed when it began, however long it then takes.
            long asked = System.nanoTime();
            Sample workload = new Sample(new Reading(driver.counters(connection), Map.of()), asked);
            observer.edge();
            return new Edge(workload, counted);
        });
    }

    @Override
    public Optional<Sample> sample() {
        try {
            return control.busy() ? Optional.empty() : Optional.of(control.ask(SAMPLE_PATIENCE, this::read));
        } catch (SQLException e) {
            // The series has a gap here; the window's edges decide whether the trial stands.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }

    @Override
    public void begin() {
        tops.begin();
    }

    @Override
    public void end() {
        tops.end();
    }

    @Override
    public List<TimeShare> topWaits() {
        return tops.waits();
    }

    @Override
    public List<TimeShare> topStatements() {
        return tops.statements();
    }

    private Sample read(Connection connection) throws SQLException {
        return new Sample(server.read(connection), System.nanoTime());
    }
}
