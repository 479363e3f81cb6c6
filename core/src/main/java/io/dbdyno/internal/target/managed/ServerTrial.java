package io.dbdyno.internal.target.managed;

import io.dbdyno.internal.trial.ForwardingTrial;
import io.dbdyno.internal.trial.RunningTrial;

/** A trial whose managed server stands still while its users do, so that it takes no part of another trial's turn. */
final class ServerTrial extends ForwardingTrial {
    private final ManagedServer server;

    ServerTrial(RunningTrial trial, ManagedServer server) {
        super(trial);
        this.server = server;
    }

    @Override
    public long pause() {
        long completed = super.pause();
        evenIfInterrupted(server::pause);
        return completed;
    }

    @Override
    protected <T> T around(Step<T> step) throws InterruptedException {
        evenIfInterrupted(server::resume);
        return step.take();
    }

    @Override
    public void close() {
        try {
            evenIfInterrupted(server::resume);
        } finally {
            super.close();
        }
    }

    @FunctionalInterface
    private interface Signal {
        void send() throws InterruptedException;
    }

    private static void evenIfInterrupted(Signal signal) {
        boolean interrupted = Thread.interrupted();
        try {
            signal.send();
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
