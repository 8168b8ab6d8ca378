package io.ticklake.importer;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.InvalidInputException;
import io.ticklake.generator.internal.Market;
import io.ticklake.generator.internal.Market.Activity;
import io.ticklake.generator.internal.Orders;
import io.ticklake.generator.internal.Quotes;
import io.ticklake.generator.internal.TickColumns;
import io.ticklake.generator.internal.Trades;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.batch.BatchSink;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;

/**
 * Seeded, synthetic ticks of a New York market, for demos, tests and benchmarks. An immutable value.
 *
 * <pre>{@code
 * Workload month = Workload.month();
 * month.appendTo(lake.createTable("trades", month.spec()));
 * }</pre>
 *
 * <p>Times are uniform over 09:30 to 16:00 on NYSE sessions. Prices are whole cents and walk at 2% a day from a start
 * between 10 and 400. Sizes are geometric with a mean of 50. Each session is a pure function of the seed and its index,
 * so sessions can be written in any order and grouping.
 */
public final class Workload {
    private static final int MAX_SESSIONS = 10_000;
    private static final long DEFAULT_SEED = 42;

    private enum Kind {
        TRADES,
        QUOTES,
        ORDERS
    }

    private final Market.Shape shape;
    private final int sessions;
    private final long seed;
    private final Kind kind;

    private Workload(Market.Shape shape, int sessions, long seed, Kind kind) {
        if (sessions < 1 || sessions > MAX_SESSIONS) {
            throw new InvalidInputException("A workload has 1 to " + MAX_SESSIONS + " sessions, not " + sessions);
        }
        this.shape = shape;
        this.sessions = sessions;
        this.seed = seed;
        this.kind = kind;
    }

    /** 100 equally active symbols over 20 sessions from 2025-03-03: 2 million trades. */
    public static Workload month() {
        return of(new Market.Shape(100, Activity.EQUAL, 100_000, LocalDate.of(2025, 3, 3), false), 20);
    }

    /** 200 symbols of log-normal activity over the 60 sessions of early 2025: 20.8 million trades. */
    public static Workload quarter() {
        return of(new Market.Shape(200, Activity.LOG_NORMAL, 346_667, LocalDate.of(2025, 1, 2), false), 60);
    }

    /** 8,000 symbols of Zipf activity in one session: 50 million trades in nanoseconds, a fifth of them tied. */
    public static Workload heavyDay() {
        return of(new Market.Shape(8000, Activity.ZIPF, 50_000_000, LocalDate.of(2025, 3, 3), true), 1);
    }

    /** {@link #quarter()} with ten times the sessions: 208 million trades. */
    public static Workload tenfold() {
        return quarter().sessions(600);
    }

    /**
     * 50 symbols in one session: 20 million adds, cancels, modifies and fills of single orders, in Databento's codes. Most
     * are near the best price, each symbol has thousands of resting orders, and no book is ever crossed.
     */
    public static Workload orders() {
        Market.Shape shape = new Market.Shape(50, Activity.EQUAL, 20_000_000, LocalDate.of(2025, 3, 3), true);
        return new Workload(shape, 1, DEFAULT_SEED, Kind.ORDERS);
    }

    /** Reads {@code month}, {@code quarter}, {@code heavy-day}, {@code tenfold} or {@code orders}. */
    public static Workload named(String name) {
        enum Name {
            MONTH,
            QUARTER,
            HEAVY_DAY,
            TENFOLD,
            ORDERS
        }
        return switch (EnumNames.parse(Name.class, "workload", name)) {
            case MONTH -> month();
            case QUARTER -> quarter();
            case HEAVY_DAY -> heavyDay();
            case TENFOLD -> tenfold();
            case ORDERS -> orders();
        };
    }

    /**
     * The same market over this many sessions.
     *
     * @throws InvalidInputException unless it is 1 to 10,000
     */
    public Workload sessions(int count) {
        return new Workload(shape, count, seed, kind);
    }

    /**
     * The same market with this many trades, or order events, in each session.
     *
     * @throws InvalidInputException if they are fewer than the symbols
     */
    public Workload eventsPerSession(int count) {
        if (count < shape.symbols()) {
            throw new InvalidInputException(
                    "A session of this workload has at least " + shape.symbols() + " events, not " + count);
        }
        Market.Shape resized =
                new Market.Shape(shape.symbols(), shape.activity(), count, shape.firstDate(), shape.nanosWithTies());
        return new Workload(resized, sessions, seed, kind);
    }

    /** Other ticks of the same kind. */
    public Workload seed(long value) {
        return new Workload(shape, sessions, value, kind);
    }

    /**
     * The quotes that go with these trades: five before each, around its price.
     *
     * @throws InvalidInputException for a workload of orders
     */
    public Workload quotes() {
        if (kind == Kind.ORDERS) {
            throw new InvalidInputException("The orders workload has no quotes; rebuild its book for the best prices");
        }
        return new Workload(shape, sessions, seed, Kind.QUOTES);
    }

    /** The number of sessions. */
    public int sessions() {
        return sessions;
    }

    /** The number of ticks in each session. */
    public long rowsPerSession() {
        return (long) shape.eventsPerSession() * (kind == Kind.QUOTES ? Quotes.PER_TRADE : 1);
    }

    /** The symbols, which do not depend on the seed. The first two are BAGO and CELE. */
    public List<String> symbols() {
        return Market.symbols(shape.symbols());
    }

    /** The trading date of each session. */
    public List<LocalDate> dates() {
        return Market.dates(shape, sessions);
    }

    /**
     * A table for these ticks. Any other will do that has the same column names; its prices may be decimals with a
     * scale of 2 or more.
     */
    public TableSpec spec() {
        Session session = new Session(Market.ZONE, LocalTime.MIDNIGHT);
        if (kind == Kind.ORDERS) {
            return TableSpec.of(Orders.SCHEMA).session(session).bookEvents(Orders.EVENTS);
        }
        List<Column> columns = new ArrayList<>(
                (kind == Kind.QUOTES ? Quotes.SCHEMA : TableSpec.trades().schema()).columns());
        if (shape.nanosWithTies()) {
            columns.set(0, Column.required("ts", ColumnType.TIMESTAMP_NS));
        }
        return TableSpec.of(new Schema(columns)).session(session);
    }

    /** Commits all sessions as one version. */
    public Commit appendTo(Table table) {
        return appendTo(table, 0, sessions);
    }

    /** Commits the sessions from index {@code from} up to, but not at, {@code to} as one version. */
    public Commit appendTo(Table table, int from, int to) {
        try (Transaction transaction = table.begin()) {
            appendTo(transaction, table.snapshot().spec().schema(), from, to);
            return transaction.commit();
        }
    }

    /** Adds a range of sessions, each as one write, to a transaction on a table of this schema. */
    public void appendTo(Transaction transaction, Schema schema, int from, int to) {
        if (from < 0 || from > to || to > sessions) {
            throw new InvalidInputException(
                    "Sessions " + from + " to " + to + " are not within this workload's 0 to " + sessions);
        }
        Market market = new Market(shape, seed, to);
        TickColumns columns = new TickColumns(spec().schema(), schema, symbols());
        for (int session = from; session < to; session++) {
            BatchSink sink = BulkAccess.of(transaction).batches();
            if (kind == Kind.ORDERS) {
                for (Orders orders = new Orders(market, session); orders.nextBlock(); ) {
                    sink.add(orders.fill(columns));
                }
                continue;
            }
            Trades trades = new Trades(market, session);
            Quotes quoted = kind == Kind.QUOTES ? new Quotes(market, session) : null;
            while (trades.nextBlock()) {
                sink.add(quoted == null ? trades.fill(columns) : quoted.fill(trades, columns));
            }
        }
    }

    private static Workload of(Market.Shape shape, int sessions) {
        return new Workload(shape, sessions, DEFAULT_SEED, Kind.TRADES);
    }
}
