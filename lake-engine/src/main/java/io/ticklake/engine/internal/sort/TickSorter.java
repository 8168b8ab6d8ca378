package io.ticklake.engine.internal.sort;

import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Orders the rows of a batch. Both sorts are stable, so rows that tie stay in their order of arrival. The returned row
 * numbers are valid until the next call. Not thread-safe.
 *
 * <p>A key and its row number are packed into one long, which makes any sort of those longs stable. Runs that tie on one
 * key are then sorted by the next, so later keys cost nothing where times differ.
 */
public final class TickSorter {
    /** The most scratch memory for each row, which only a burst of nearly all rows takes. */
    public static final int BYTES_PER_ROW = Integer.BYTES + 2 * Long.BYTES;

    private static final int BUCKET_BITS = 10;
    private static final int BUCKETS = 1 << BUCKET_BITS;

    private enum SortKey {
        TIME,
        SEQUENCE,
        SYMBOL,

        /** Only for stored bars. A rewrite sorts them by it, so their arrival cannot be what orders equal ends. */
        START
    }

    private final int timeColumn;
    private final int sequenceColumn;
    private final int symbolColumn;
    private final int startColumn;
    private final PrefixSorter prefixes = new PrefixSorter();
    private final LongSorter longs = new LongSorter();
    private final SymbolRanks symbolRanks = new SymbolRanks();
    private final int[] bucketEnds = new int[BUCKETS];
    private int[] order = {};
    private long[] packed = {};
    private long[] scratch = {};

    /** The place in {@link #order} at which the scratch arrays start. */
    private int base;

    /** For batches of this schema, which must have the table's time, symbol and sequence columns. */
    public TickSorter(TableSpec table, Schema schema) {
        this(SourceSpec.of(table), schema);
    }

    public TickSorter(SourceSpec table, Schema schema) {
        this(table.orderOf(schema));
    }

    public TickSorter(RowOrder keys) {
        timeColumn = keys.time();
        symbolColumn = keys.symbol();
        sequenceColumn = keys.sequence();
        startColumn = keys.start();
    }

    /** Replay order: by time, sequence and symbol. */
    public int[] inReplayOrder(Batch batch) {
        int rows = batch.size();
        long[] times = batch.longs(timeColumn).values();
        if (isAscending(times, 0, rows)) {
            asTheyAre(rows);
            for (int from = 0, to = 1; from < rows; from = to++) {
                while (to < rows && times[to] == times[from]) {
                    to++;
                }
                sortAfresh(batch, afterTime(), from, to);
            }
        } else if (rows <= PrefixSorter.MAX_ROWS) {
            sortByPrefix(batch, times);
        } else {
            distribute(times, rows);
            for (int bucket = 0, from = 0; bucket < BUCKETS; from = bucketEnds[bucket++]) {
                sortAfresh(batch, SortKey.TIME, from, bucketEnds[bucket]);
            }
        }
        return order;
    }

    /** The rows of the first {@code count} of some ascending ranges, in replay order. */
    int[] inReplayOrder(Batch batch, int[] starts, int[] ends, int count) {
        order = order.length < batch.size() ? new int[batch.size()] : order;
        int rows = 0;
        for (int range = 0; range < count; range++) {
            for (int row = starts[range]; row < ends[range]; row++) {
                order[rows++] = row;
            }
        }
        sortAfresh(batch, SortKey.TIME, 0, rows);
        return order;
    }

    /** Whether each symbol's rows, on their own, are in replay order already. */
    public boolean isOrderedWithinSymbols(Batch batch) {
        long[] times = batch.longs(timeColumn).values();
        int[] ids = batch.bytes(symbolColumn).ids();
        int[] lastRows = new int[batch.bytes(symbolColumn).pool().size()];
        Arrays.fill(lastRows, -1);
        int allowed = startColumn < 0 ? 0 : -1;
        for (int row = 1, rows = batch.size(); row < rows; row++) {
            int last = row - 1;
            if (ids[row] != ids[last]) {
                lastRows[ids[last]] = last;
                last = lastRows[ids[row]];
            }
            if (last >= 0 && times[last] >= times[row] && compareTimeAndSequence(batch, times, last, row) > allowed) {
                return false;
            }
        }
        return true;
    }

    /** By symbol, then time and sequence: a counting sort, and no other if each symbol's rows are in order already. */
    public int[] bySymbol(Batch batch) {
        int rows = batch.size();
        order = order.length < rows ? new int[rows] : order;
        BytesVector symbols = batch.bytes(symbolColumn);
        int[] rankOf = symbolRanks.of(symbols.pool());
        int[] ids = symbols.ids();
        int[] next = new int[symbols.pool().size() + 1];
        for (int row = 0; row < rows; row++) {
            next[rankOf[ids[row]] + 1]++;
        }
        for (int rank = 1; rank < next.length; rank++) {
            next[rank] += next[rank - 1];
        }
        int[] sorted = order;
        for (int row = 0; row < rows; row++) {
            sorted[next[rankOf[ids[row]]]++] = row;
        }
        if (!isOrderedWithinSymbols(batch)) {
            for (int rank = 0, from = 0; rank < next.length - 1; from = next[rank++]) {
                sortAfresh(batch, SortKey.TIME, from, next[rank]);
            }
        }
        return order;
    }

    /** The rows in the order that they have. */
    public int[] asTheyAre(int rows) {
        order = order.length < rows ? new int[rows] : order;
        for (int row = 0; row < rows; row++) {
            order[row] = row;
        }
        return order;
    }

    /** Whether two rows are equal in time, sequence and symbol, so that only their arrival orders them. */
    public boolean tie(Batch left, int leftRow, Batch right, int rightRow) {
        return IntStream.of(timeColumn, sequenceColumn, symbolColumn)
                .filter(column -> column >= 0)
                .allMatch(column -> Objects.equals(
                        Values.get(left.vector(column), leftRow), Values.get(right.vector(column), rightRow)));
    }

    /** Rows that tie on their prefix are mostly in order already, having come by symbol and time. */
    private void sortByPrefix(Batch batch, long[] times) {
        int rows = batch.size();
        int[] keys = prefixes.sort(times, rows);
        order = order.length < rows ? new int[PrefixSorter.MAX_ROWS] : order;
        int[] sorted = order;
        for (int i = 0; i < rows; i++) {
            sorted[i] = PrefixSorter.rowOf(keys[i]);
        }
        int[] ids = batch.bytes(symbolColumn).ids();
        int[] ranks = symbolRanks.of(batch.bytes(symbolColumn).pool());
        for (int i = 1; i < rows; i++) {
            if (PrefixSorter.tie(keys[i - 1], keys[i])) {
                int left = sorted[i - 1];
                int right = sorted[i];
                int comparison = compareTimeAndSequence(batch, times, left, right);
                if (comparison > 0 || (comparison == 0 && (startColumn >= 0 || ranks[ids[left]] > ranks[ids[right]]))) {
                    i = sortSamePrefix(batch, keys, i);
                }
            }
        }
    }

    /** Sorts the rows that share the prefix of two neighbours which may be out of order, and returns where they end. */
    private int sortSamePrefix(Batch batch, int[] keys, int second) {
        int from = second - 1;
        int to = second + 1;
        while (from > 0 && PrefixSorter.tie(keys[from - 1], keys[second])) {
            from--;
        }
        while (to < batch.size() && PrefixSorter.tie(keys[to], keys[second])) {
            to++;
        }
        if (to - from == 2 && startColumn < 0) {
            order[from] = PrefixSorter.rowOf(keys[second]);
            order[second] = PrefixSorter.rowOf(keys[from]);
        } else {
            sortAfresh(batch, SortKey.TIME, from, to);
        }
        return to;
    }

    /** Groups the rows into equal spans of time, each small enough to be sorted within the first-level cache. */
    private void distribute(long[] times, int rows) {
        order = order.length < rows ? new int[rows] : order;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            min = Math.min(min, times[row]);
            max = Math.max(max, times[row]);
        }
        int shift = Math.max(0, LongSorter.bitsOf(max - min) - BUCKET_BITS);
        int[] ends = bucketEnds;
        int[] grouped = order;
        LongSorter.placeBuckets(times, 0, rows, min, shift, ends, BUCKETS);
        for (int row = 0; row < rows; row++) {
            grouped[ends[(int) ((times[row] - min) >>> shift)]++] = row;
        }
    }

    /** Sorts {@code order[from..to)}, with the scratch arrays moved over that range. */
    private void sortAfresh(Batch batch, SortKey key, int from, int to) {
        if (to - from > 1) {
            if (packed.length < to - from) {
                packed = new long[Math.min(batch.size(), 2 * (to - from))];
                scratch = new long[packed.length];
            }
            base = from;
            sort(batch, key, 0, to - from);
        }
    }

    private int compareTimeAndSequence(Batch batch, long[] times, int left, int right) {
        if (times[left] != times[right] || sequenceColumn < 0) {
            return Long.compare(times[left], times[right]);
        }
        Vector sequence = batch.vector(sequenceColumn);
        return Long.compare(Values.stored(sequence, left), Values.stored(sequence, right));
    }

    private SortKey afterTime() {
        return sequenceColumn >= 0 ? SortKey.SEQUENCE : SortKey.SYMBOL;
    }

    private void sort(Batch batch, SortKey key, int from, int to) {
        load(batch, key, from, to);
        long[] keys = packed;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, keys[i]);
            max = Math.max(max, keys[i]);
        }
        int rowBits = LongSorter.bitsOf(batch.size());
        // A key too wide to share a long loses its low bits for now: runs that tie on the rest are sorted again.
        int dropped = Math.max(0, LongSorter.bitsOf(max - min) + rowBits - (Long.SIZE - 1));
        for (int i = from; i < to; i++) {
            keys[i] = ((keys[i] - min) >>> dropped << rowBits) | order[base + i];
        }
        if (!isAscending(keys, from, to)) {
            longs.sort(keys, scratch, from, to);
        }
        int rowMask = (1 << rowBits) - 1;
        for (int i = from; i < to; i++) {
            order[base + i] = (int) keys[i] & rowMask;
        }
        if (dropped > 0) {
            sortTies(batch, key, from, to, rowBits);
        } else if (key == SortKey.TIME || key == SortKey.SEQUENCE) {
            sortTies(batch, key == SortKey.TIME ? afterTime() : SortKey.SYMBOL, from, to, rowBits);
        } else if (key == SortKey.SYMBOL && startColumn >= 0) {
            sortTies(batch, SortKey.START, from, to, rowBits);
        }
    }

    private void sortTies(Batch batch, SortKey next, int from, int to, int rowBits) {
        long[] keys = packed;
        for (int i = from + 1; i < to; i++) {
            if ((keys[i] ^ keys[i - 1]) >>> rowBits == 0) {
                int start = i - 1;
                while (i < to && (keys[i] ^ keys[start]) >>> rowBits == 0) {
                    i++;
                }
                sort(batch, next, start, i);
            }
        }
    }

    private void load(Batch batch, SortKey key, int from, int to) {
        if (key == SortKey.SYMBOL) {
            BytesVector symbols = batch.bytes(symbolColumn);
            int[] ranks = symbolRanks.of(symbols.pool());
            for (int i = from; i < to; i++) {
                packed[i] = ranks[symbols.ids()[order[base + i]]];
            }
        } else {
            Vector numbers = batch.vector(
                    key == SortKey.TIME ? timeColumn : key == SortKey.START ? startColumn : sequenceColumn);
            for (int i = from; i < to; i++) {
                packed[i] = Values.stored(numbers, order[base + i]);
            }
        }
    }

    /** Whether no value in the range is less than the one before. */
    public static boolean isAscending(long[] values, int from, int to) {
        return endOfAscent(values, from, to) >= to;
    }

    /** The first place after {@code from} whose value is less than the one before, or else {@code to}. */
    static int endOfAscent(long[] values, int from, int to) {
        int i = from + 1;
        while (i < to && values[i - 1] <= values[i]) {
            i++;
        }
        return i;
    }
}
