package io.dbdyno.cli.internal.terminal;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import me.tongfei.progressbar.DefaultProgressBarRenderer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import me.tongfei.progressbar.ProgressState;

/** A progress bar as a line of text. The caller draws it, so that it never interleaves with other output. */
final class Bar implements AutoCloseable {
    /** Columns for all but the task's name. */
    private static final int WIDTH = 56;

    private final AtomicReference<String> line = new AtomicReference<>("");
    private final ProgressBar bar;

    Bar(String task, long total) {
        bar = ProgressBar.builder()
                .setTaskName(task)
                .setInitialMax(total)
                .setRenderer(new WithoutCounts())
                .setUpdateIntervalMillis(Integer.MAX_VALUE)
                .continuousUpdate()
                .setConsumer(new DelegatingProgressBarConsumer(line::set, task.length() + WIDTH))
                .build();
    }

    String at(long done, String timeLeft) {
        bar.stepTo(done)
                .setExtraMessage(String.format(Locale.ROOT, "%-10s", timeLeft))
                .refresh();
        return requireNonNullElse(line.get(), "").strip();
    }

    @Override
    public void close() {
        bar.close();
    }

    /** A task counts in units of its own, which mean nothing to the reader. */
    private static final class WithoutCounts extends DefaultProgressBarRenderer {
        WithoutCounts() {
            super(ProgressBarStyle.ASCII, "", 1, false, null, null, false, state -> Optional.empty());
        }

        @Override
        protected String ratio(ProgressState progress) {
            return "";
        }
    }
}
