package io.ticklake.parquet.internal.read;

import io.ticklake.Column;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has to be read of one row group: the rows that its statistics leave, and the bytes that hold them. Immutable. */
public final class RowGroupPlan {
    private static final int MAX_BUFFER_BYTES = 1 << 30;

    /** A smaller dictionary costs little more to read than to find. */
    private static final int MIN_KEPT_BYTES = 32 << 10;

    private final RowGroup group;
    private final List<Column> columns;
    private final Predicate residual;
    private final RowRanges rows;
    private final int candidateRows;
    private final ByteRanges bytes;
    private final KeptDictionaries kept;

    /** The dictionaries that were at hand when it was planned. */
    private final Map<Chunk, Vector> dictionaries = new HashMap<>();

    private long keptBytes;
    private int pagesKept;
    private int pagesInAll;

    /** A plan that fetches up to 1 GiB at once. */
    public RowGroupPlan(RowGroup group, List<Column> columns, Predicate predicate, int mergeGapBytes) {
        this(group, columns, predicate, mergeGapBytes, MAX_BUFFER_BYTES, KeptDictionaries.NONE);
    }

    /**
     * Prunes by the row group's statistics, then by its pages'. Reads nothing.
     *
     * @param columns the columns to deliver; those that only the predicate needs are read too, unless statistics settle it
     * @param maxBufferBytes the most to fetch at once; more is read in pieces
     * @param kept the dictionaries that need not be fetched
     */
    public RowGroupPlan(
            RowGroup group,
            List<Column> columns,
            Predicate predicate,
            int mergeGapBytes,
            long maxBufferBytes,
            KeptDictionaries kept) {
        this.kept = kept;
        this.group = group;
        this.columns = columns;
        this.residual = predicate.given(group::stats);
        RowRanges candidates = group.rows() == 0 ? new RowRanges() : candidates(residual);
        this.rows = candidates.withSurvivors(group.deleted());
        this.candidateRows = rows.survivors(group.deleted());
        List<ByteRanges.Range> wanted = new ArrayList<>();
        if (group.rows() > 0 && !residual.isConstant(false)) {
            Stream.concat(columns.stream(), residual.columns()).distinct().forEach(column -> addPages(column, wanted));
        }
        this.bytes =
                new ByteRanges(group.file(), wanted, mergeGapBytes, (int) Math.min(maxBufferBytes, MAX_BUFFER_BYTES));
    }

    public RowGroup group() {
        return group;
    }

    /** The rows of the pages that were kept, without deleted ones: an upper bound on the matches. */
    public int candidateRows() {
        return candidateRows;
    }

    public ByteRanges bytes() {
        return bytes;
    }

    /** About what the dictionaries take that a read of it keeps, or finds kept. */
    public long keptBytes() {
        return keptBytes;
    }

    /** The data pages to be read, over all columns. */
    public int pagesKept() {
        return pagesKept;
    }

    /** The data pages that those columns have. */
    public int pagesInAll() {
        return pagesInAll;
    }

    List<Column> columns() {
        return columns;
    }

    Predicate residual() {
        return residual;
    }

    RowRanges rows() {
        return rows;
    }

    /** A chunk's dictionary, if the plan does not fetch it. */
    @Nullable
    Vector keptDictionary(Chunk chunk) {
        return dictionaries.get(chunk);
    }

    /** Is shown each dictionary that was fetched and decoded. */
    void offerDictionary(Chunk chunk, Vector dictionary) {
        if (isMostlyDictionary(chunk)) {
            kept.keep(chunk, dictionary);
        }
    }

    /** Whether a large dictionary of numbers outweighs the pages that the plan reads of its chunk. */
    private boolean isMostlyDictionary(Chunk chunk) {
        long dictionaryBytes = chunk.offset(0) - chunk.start();
        return dictionaryBytes >= MIN_KEPT_BYTES
                && !Vector.holdsBytes(chunk.column().column().type())
                && (double) (chunk.storedBytes() - dictionaryBytes) * rows.rows() / chunk.rows()
                        < dictionaryBytes / 2.0;
    }

    /** The rows that might match. Pages become rows first, as different columns' pages may break at different rows. */
    private RowRanges candidates(Predicate predicate) {
        if (predicate instanceof Predicate.Junction junction) {
            RowRanges result = junction.conjunction() ? RowRanges.upTo(group.rows()) : new RowRanges();
            for (Predicate term : junction.terms()) {
                result = junction.conjunction() ? result.intersect(candidates(term)) : result.union(candidates(term));
            }
            return result;
        }
        Predicate.Leaf leaf = (Predicate.Leaf) predicate;
        Chunk chunk = group.chunk(leaf.column());
        if (chunk == null) {
            return RowRanges.upTo(group.rows());
        }
        RowRanges kept = new RowRanges();
        List<ColumnStats> pages = chunk.pageStats();
        for (int page = 0; page < pages.size(); page++) {
            if (leaf.verdict(group.asRead(leaf.column(), chunk, pages.get(page))) != Verdict.NONE) {
                kept.add(chunk.firstRow(page), chunk.firstRow(page + 1));
            }
        }
        return kept;
    }

    /** Where the pages of the run of candidate rows around this one end. */
    long endOfRun(Chunk chunk, int row) {
        return chunk.offset(chunk.pageOf(rows.endOf(row) - 1) + 1);
    }

    private void addPages(Column column, List<ByteRanges.Range> wanted) {
        Chunk chunk = group.chunk(column);
        if (chunk == null) {
            return;
        }
        pagesInAll += chunk.pageCount();
        Vector dictionary = null;
        if (isMostlyDictionary(chunk)) {
            dictionary = kept.dictionaryOf(chunk);
            keptBytes += chunk.encodedBytes() - (chunk.storedBytes() - (chunk.offset(0) - chunk.start()));
        }
        TypeCast cast = TypeCast.between(chunk.column(), column.type());
        // Another version of the table may have read the chunk as another type.
        if (dictionary != null && dictionary.type().equals(cast == null ? column.type() : cast.from())) {
            dictionaries.put(chunk, dictionary);
        } else if (rows.count() > 0 && chunk.start() < chunk.offset(0)) {
            wanted.add(new ByteRanges.Range(chunk.start(), chunk.offset(0)));
        }
        int nextPage = 0;
        for (int i = 0; i < rows.count(); i++) {
            int first = Math.max(nextPage, chunk.pageOf(rows.from(i)));
            nextPage = chunk.pageOf(rows.to(i) - 1) + 1;
            if (first < nextPage) {
                wanted.add(new ByteRanges.Range(chunk.offset(first), chunk.offset(nextPage)));
                pagesKept += nextPage - first;
            }
        }
    }
}
