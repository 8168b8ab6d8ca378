package io.ticklake.cli;

import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.Usage;
import io.ticklake.Vacuum;
import io.ticklake.error.NotFoundException;
import io.ticklake.importer.Export;
import io.ticklake.importer.Workload;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The demo's story, told through the public API alone. Every figure that it prints comes from the table. */
final class Tour {
    private static final int SHOWN_TICKS = 3;
    private static final int CACHED_RUNS = 3;
    /** Of the month's sessions, this one is 2025-03-14. */
    private static final int CORRECTED_SESSION = 9;

    private final Table table;

    /** The same table, in a lake that has a replay cache. */
    private final Table cached;

    private final String location;
    private final Workload workload;
    private final Console console;
    private final String price;
    private final String size;
    private final LocalDate day;
    private final String symbol;
    private int step;

    Tour(Table table, Table cached, String location, Workload workload, Console console) {
        this.table = table;
        this.cached = cached;
        this.location = location;
        this.workload = workload;
        this.console = console;
        boolean trades = workload.spec().schema().find("price").isPresent();
        this.price = trades ? "price" : "bid";
        this.size = trades ? "size" : "bid_size";
        this.day = workload.dates().get(Math.min(CORRECTED_SESSION, workload.sessions() - 1));
        this.symbol = workload.symbols().get(0);
    }

    /** Returns the number of ticks written. */
    long run() {
        console.print("TickLake: a tour with " + Words.count(workload.sessions(), "session") + " of "
                + Words.count(workload.symbols().size(), "made-up symbol") + ", in " + location);
        Commit first = write();
        Snapshot whole = table.snapshot();
        travel(first);
        prune(whole);
        Crossover.Outcome outcome = backtest(whole);
        repeat(whole, outcome);
        correct(whole, outcome);
        compact();
        vacuum(first);
        heading("Your turn");
        String quoted = location.matches("[\\w/.:-]+") ? location : "'" + location.replace("'", "'\\''") + "'";
        say("./ticklake history %s", quoted);
        say("./ticklake replay %s@study --symbols %s --from %s --limit 10", quoted, symbol, day);
        say("./ticklake import my-lake/trades your-ticks.csv --dry-run");
        return whole.scan().count();
    }

    private Commit write() {
        heading("Write: each commit is a new version");
        int split = Math.max(1, workload.sessions() * 3 / 4);
        Commit first = append(0, split);
        if (split < workload.sessions()) {
            append(split, workload.sessions());
        }
        Snapshot latest = table.snapshot();
        long bytes = storedBytes(latest);
        say(
                "%s of Parquet under a Delta log: %.1f bytes a tick",
                Words.bytes(bytes), (double) bytes / latest.scan().count());
        return first;
    }

    private Commit append(int from, int to) {
        long start = System.nanoTime();
        Commit commit = workload.appendTo(table, from, to);
        say(
                "version %d: %s to %s, %,d ticks in %s; %s",
                commit.version(),
                workload.dates().get(from),
                workload.dates().get(to - 1),
                commit.rowsAdded(),
                Words.timeSince(start),
                liveFiles());
        return commit;
    }

    private void travel(Commit first) {
        heading("Travel in time");
        Snapshot then = table.at(first.time());
        say(
                "The table has %,d ticks. As of %s it was version %d, with %,d.",
                table.scan().count(), first.time(), then.version(), then.scan().count());
        StringWriter ticks = new StringWriter();
        Export.of(then.scan().inTimeOrder().limit(SHOWN_TICKS)).to(ticks, Export.Format.TABLE);
        ticks.toString().lines().forEach(line -> say("%s", line));
    }

    private void prune(Snapshot snapshot) {
        heading("Read only what a query needs");
        long stored = storedBytes(snapshot);
        Instant noon = day.atTime(LocalTime.NOON)
                .atZone(snapshot.spec().session().zone())
                .toInstant();
        Scan all = snapshot.scan().select("ts", "symbol", price);
        say("%-30s %11s %10s %9s", "ts, symbol and " + price + " of", "ticks", "bytes read", "saved");
        measure("everything", all, stored);
        measure(symbol + ", all days", all.symbols(symbol), stored);
        measure("five minutes, all symbols", all.between(noon, noon.plusSeconds(300)), stored);
        measure(symbol + " on " + day, all.symbols(symbol).between(day, day.plusDays(1)), stored);
        measure(price + " > 10000", all.where(Filter.greater(price, 10_000)), stored);
    }

    private void measure(String query, Scan scan, long stored) {
        Meter meter = new Meter();
        long rows = Drain.scan(scan.meteredBy(meter));
        long read = meter.usage().dataBytesRead();
        say("%-30s %,11d %10s %8.2f%%", query, rows, Words.bytes(read), 100 - 100.0 * read / stored);
    }

    private Crossover.Outcome backtest(Snapshot snapshot) {
        heading("Backtest: replay every tick in time order");
        say(
                "Hold %d shares of each symbol, long while its %d-tick average is above its %d-tick one, else short.",
                Crossover.SHARES, Crossover.FAST_TICKS, Crossover.SLOW_TICKS);
        long start = System.nanoTime();
        Crossover.Outcome outcome = strategy(snapshot);
        say(
                "%,d ticks in %s: %s. The prices are a random walk, so that is luck.",
                outcome.ticks(), Words.timeSince(start), result(outcome));
        return outcome;
    }

    private void repeat(Snapshot snapshot, Crossover.Outcome outcome) {
        heading("Run it again and again: a replay cache unpacks and sorts once");
        Scan ticks = cached.at(snapshot.version()).scan();
        for (int run = 1; run <= CACHED_RUNS; run++) {
            Meter meter = new Meter();
            long start = System.nanoTime();
            Crossover.Outcome again = strategy(ticks.meteredBy(meter));
            String time = Words.timeSince(start);
            Usage usage = meter.usage();
            say(
                    "run %d: %s, with %d of %s from the cache and %s from the table: %s",
                    run,
                    time,
                    usage.replayCacheHits(),
                    Words.count(usage.replayCacheHits() + usage.replayCacheMisses(), "part"),
                    Words.bytes(usage.dataBytesRead()),
                    sameAs(outcome, again));
        }
    }

    private void correct(Snapshot before, Crossover.Outcome outcome) {
        heading("Correct a day");
        Filter prints = Filter.equal(TableSpec.DATE, day).and(Filter.equal(size, 1));
        Commit commit = table.delete(prints);
        say(
                "version %d: deleted the %,d ticks of %s with %s 1, rewriting %s; %s",
                commit.version(),
                commit.rowsRemoved(),
                day,
                size,
                Words.count(commit.filesRemoved(), "file"),
                liveFiles());
        Crossover.Outcome again = strategy(table.at(before.version()));
        say("Version %d still gives %s: %s", before.version(), result(again), sameAs(outcome, again));
    }

    private void compact() {
        heading("Compact, under a running backtest");
        Crossover.Outcome running;
        try (TickCursor begun = table.scan().select(price).replay()) {
            say(
                    "%s; %s",
                    table.compact()
                            .map(commit -> "version " + commit.version() + ": merged "
                                    + Words.count(commit.filesRemoved(), "file"))
                            .orElse("Nothing to merge"),
                    liveFiles());
            running = Crossover.run(begun, price, workload.symbols().size());
        }
        Crossover.Outcome after = strategy(table.snapshot());
        say("The backtest that began before it: %s", result(running));
        say("A new one, on the merged files:    %s: %s", result(after), sameAs(running, after));
    }

    private void vacuum(Commit first) {
        heading("Keep what matters, and vacuum the rest");
        Snapshot kept = table.snapshot();
        kept.tag("study");
        Vacuum.Report report =
                table.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true));
        say(
                "Tagged version %d as 'study'. A forced vacuum deleted %d of %s, %s.",
                kept.version(),
                report.files().size(),
                Words.count(report.files().size() + kept.files().size(), "file"),
                Words.bytes(report.bytes()));
        say("The tag has its %,d ticks.", Drain.scan(table.at("study").scan().select(price)));
        try {
            say("Version %d can still be read.", table.at(first.version()).version());
        } catch (NotFoundException e) {
            say("Opening version %d now says: %s", first.version(), e.getMessage());
        }
    }

    private Crossover.Outcome strategy(Snapshot snapshot) {
        return strategy(snapshot.scan());
    }

    private Crossover.Outcome strategy(Scan scan) {
        try (TickCursor ticks = scan.select(price).replay()) {
            return Crossover.run(ticks, price, workload.symbols().size());
        }
    }

    private static String result(Crossover.Outcome outcome) {
        return String.format(
                Locale.ROOT,
                "%,d orders, %s of $%,.2f",
                outcome.orders(),
                outcome.profit() < 0 ? "a loss" : "a profit",
                Math.abs(outcome.profit()));
    }

    private static String sameAs(Crossover.Outcome expected, Crossover.Outcome found) {
        if (!expected.equals(found)) {
            throw new IllegalStateException("The same ticks gave " + expected + " and then " + found);
        }
        return "the same, to the bit";
    }

    private String liveFiles() {
        return Words.count(table.snapshot().files().size(), "live file");
    }

    private static long storedBytes(Snapshot snapshot) {
        return snapshot.files().stream().mapToLong(Snapshot.DataFile::bytes).sum();
    }

    private void heading(String title) {
        console.print("\n" + ++step + ". " + title);
    }

    @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on the class path.
    private void say(String format, @Nullable Object... values) {
        console.print("   " + String.format(Locale.ROOT, format, values));
    }
}
