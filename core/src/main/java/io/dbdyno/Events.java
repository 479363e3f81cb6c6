package io.dbdyno;

import io.dbdyno.internal.context.Event;
import java.util.List;
import java.util.function.Consumer;

/** Hands a run's events to its listeners. One that throws loses its own call, and does not spoil a trial. */
final class Events implements Consumer<Event> {
    private final List<Listener> listeners;

    Events(List<Listener> listeners) {
        this.listeners = listeners;
    }

    @Override
    public void accept(Event event) {
        for (Listener listener : listeners) {
            try {
                tell(listener, event);
            } catch (RuntimeException e) {
                System.getLogger(Listener.class.getName()).log(System.Logger.Level.DEBUG, "a listener failed", e);
            }
        }
    }

    private static void tell(Listener listener, Event event) {
        if (event instanceof Event.Step step) {
            listener.step(step.message());
        } else if (event instanceof Event.Notice notice) {
            listener.notice(notice.message());
        } else if (event instanceof Event.Progress progress) {
            listener.progress(progress.task(), progress.done(), progress.total());
        } else if (event instanceof Event.TrialStarted started) {
            listener.trialStarted(started.variant(), started.number(), started.total());
        } else if (event instanceof Event.Tick tick) {
            listener.tick(tick.measuring(), tick.tps());
        } else if (event instanceof Event.TrialEnded ended) {
            listener.trialEnded(ended.variant(), ended.trial().valid());
        }
    }
}
