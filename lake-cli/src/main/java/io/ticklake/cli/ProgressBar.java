package io.ticklake.cli;

import java.util.Locale;
import java.util.function.LongSupplier;

/** One line of standard error that shows the rate and the time left. Into a log, it writes a new line now and then. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final long REDRAW_NANOS = 200_000_000L;
    private static final long LOG_NANOS = 10_000_000_000L;

    private final Console console;
    private final LongSupplier nanoTime;
    private final long start;
    private long shownAt;
    private int shownLength;

    ProgressBar(Console console, LongSupplier nanoTime) {
        this.console = console;
        this.nanoTime = nanoTime;
        this.start = nanoTime.getAsLong();
        this.shownAt = start;
    }

    void show(long rows, double fraction) {
        long now = nanoTime.getAsLong();
        if (now - shownAt < (console.interactive ? REDRAW_NANOS : LOG_NANOS) || fraction <= 0) {
            return;
        }
        shownAt = now;
        double seconds = (now - start) / 1e9;
        long left = Math.round(seconds * (1 - fraction) / fraction);
        String line = String.format(
                Locale.ROOT,
                "[%-" + WIDTH + "s] %3d%%  %,d rows  %,d rows/s  %d:%02d left",
                "#".repeat((int) (fraction * WIDTH)),
                (int) (fraction * 100),
                rows,
                Math.round(rows / seconds),
                left / 60,
                left % 60);
        if (console.interactive) {
            draw(line);
        } else {
            console.tell(line);
        }
    }

    @Override
    public void close() {
        if (shownLength > 0) {
            draw("");
        }
    }

    private void draw(String line) {
        console.err
                .append(line)
                .append(" ".repeat(Math.max(0, shownLength - line.length())))
                .append('\r')
                .flush();
        shownLength = line.length();
    }
}
