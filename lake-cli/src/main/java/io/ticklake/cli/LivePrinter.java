package io.ticklake.cli;

import io.ticklake.Column;
import io.ticklake.LiveCursor;
import io.ticklake.Position;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.error.TickLakeException;
import io.ticklake.export.internal.Records;
import io.ticklake.export.internal.ScanBatches;
import io.ticklake.importer.Export;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Prints a source's rows as they come. It saves a position only after the rows before it have been flushed. For one use. */
final class LivePrinter {
    /** So that a kill during a long history does not lose all progress. */
    private static final int ROWS_BETWEEN_SAVES = 100_000;

    /** How long Ctrl-C waits for output that nobody reads. */
    private static final Duration SHUTDOWN_WAIT = Duration.ofSeconds(5);

    private final FollowOptions options;
    private final Console console;
    private final ZoneId zone;
    private final @Nullable Records records;
    private long rows;
    private long savedRows;
    private List<Long> savedVersions = List.of();

    LivePrinter(FollowOptions options, Output output, Console console) {
        this.options = options;
        this.console = console;
        this.zone = output.zone();
        this.records = output.discards()
                ? null
                : Records.of(Export.Format.valueOf(output.form.name()), console.out, !output.rawFormulas);
    }

    /** Returns the number of rows, when the cursor has stopped or reached the limit. */
    long print(TickSource source, long limit) {
        CountDownLatch finished = new CountDownLatch(1);
        try (LiveCursor ticks =
                Replay.of(source).follow(options.toFollow(console).onProgress(this::saveIfNew))) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(ticks, finished), "ticklake-stop-following"));
            // A file that cannot be written is refused before any row is printed.
            options.save(ticks.position());
            try {
                printRows(source.schema().columns(), ticks, limit);
            } catch (TickLakeException e) {
                save(ticks.position());
                throw e;
            }
            save(ticks.position());
            return rows;
        } finally {
            finished.countDown();
        }
    }

    private void printRows(List<Column> columns, LiveCursor ticks, long limit) {
        List<String> names = columns.stream().map(Column::name).toList();
        List<TickCursor.ObjectField> fields =
                names.stream().map(ticks::objectField).toList();
        if (records != null) {
            records.header(names);
        }
        while (rows < limit && ticks.next()) {
            if (records != null) {
                List<@Nullable Object> values = new ArrayList<>();
                for (int i = 0; i < fields.size(); i++) {
                    values.add(ScanBatches.withAllDigits(
                            fields.get(i).get(), columns.get(i).type(), zone));
                }
                records.row(values);
            }
            if (++rows - savedRows >= ROWS_BETWEEN_SAVES) {
                save(ticks.position());
            }
        }
    }

    private void saveIfNew(Position position) {
        if (rows > savedRows || !position.versions().equals(savedVersions)) {
            save(position);
        }
    }

    private void save(Position position) {
        if (records != null) {
            records.finish();
        }
        options.save(position);
        savedRows = rows;
        savedVersions = position.versions();
    }

    /** On Ctrl-C or SIGTERM, lets the loop flush its rows and save its position. */
    private static void stop(LiveCursor ticks, CountDownLatch finished) {
        ticks.close();
        try {
            finished.await(SHUTDOWN_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
