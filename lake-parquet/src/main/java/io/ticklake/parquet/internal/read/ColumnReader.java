package io.ticklake.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.encoding.ByteSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks forward through one column of a row group, holding one decoded page. A page is decoded only when a row of it is
 * asked for, so skipping costs nothing. Reusable from row group to row group; not thread-safe.
 */
final class ColumnReader {
    /** The rows of the stand-in page for a column that the file lacks. */
    private static final int CONSTANT_PAGE_ROWS = 1024;

    /** The vectors into which a chunk's pages are decoded. */
    private record Decoded(Vector page, Vector dictionary) {}

    private final Column column;
    private final PageDecoder decoder;
    private final PageHeader header = new PageHeader();
    private final PageHeader dictionaryHeader = new PageHeader();
    private final ByteSource source = new ByteSource();
    private final Vector page;
    private final Vector dictionary;

    /** For each type in which a file has held the column, if it needed a cast. */
    private final Map<ColumnType, Decoded> beforeCast = new HashMap<>();

    private @Nullable TypeCast cast;
    private @Nullable RowGroupPlan plan;
    private @Nullable Chunk chunk;
    private @Nullable PageWindow window;
    private byte[] buffer = {};

    /** The chunk's dictionary once it is known: its own vector, or one that was kept. */
    private @Nullable Vector entries;

    private int pageStart;
    private int pageEnd;

    /** Where the next page starts, in a chunk with no index. */
    private long nextOffset;

    /** The length, header included, of the page that was parsed last. */
    private int pageBytes;

    ColumnReader(Column column, PageDecoder decoder, Vector page, Vector dictionary) {
        this.column = column;
        this.decoder = decoder;
        this.page = page;
        this.dictionary = dictionary;
    }

    /** The pages are in the buffer already, unless there is a window to fetch them through. */
    void start(RowGroupPlan newPlan, byte[] fetched, @Nullable PageWindow newWindow) {
        window = newWindow;
        plan = newPlan;
        buffer = fetched;
        chunk = newPlan.group().chunk(column);
        cast = chunk == null ? null : TypeCast.between(chunk.column(), column.type());
        entries = chunk == null ? null : newPlan.keptDictionary(chunk);
        pageStart = 0;
        pageEnd = 0;
        if (chunk != null) {
            nextOffset = chunk.start();
        } else {
            fillWith(newPlan.group().constants().get(column.name()), newPlan);
        }
    }

    /** Counts a page that is too large for this column's share of the buffer. */
    void requireWindow(long bytes) {
        decoder.memory().require(this, bytes);
    }

    /** The page that {@link #seek} chose. */
    Vector page() {
        return page;
    }

    /** The vectors that it decodes into, in the order in which it was given them. */
    Stream<Vector> vectors() {
        return Stream.of(page, dictionary);
    }

    int pageStart() {
        return pageStart;
    }

    /** Makes the page that holds a row current, and returns the row at which it ends. */
    int seek(int row) {
        if (row >= pageEnd && chunk == null) {
            pageStart = row;
            pageEnd = row + Math.min(CONSTANT_PAGE_ROWS, Integer.MAX_VALUE - row);
        } else if (row >= pageEnd && chunk != null) {
            try {
                load(chunk, row);
            } catch (CorruptDataException | IndexOutOfBoundsException | ArithmeticException e) {
                throw chunk.damaged("the page that holds row " + row, e.getMessage(), e);
            } catch (MemoryBudgetException e) {
                throw new MemoryBudgetException(chunk + " cannot be read: " + e.getMessage(), e);
            } catch (UnsupportedFeatureException e) {
                throw new UnsupportedFeatureException(chunk + " cannot be read: " + e.getMessage(), e);
            }
        }
        return pageEnd;
    }

    /** Appends rows {@code [from, to)}. */
    void copy(int from, int to, Vector target) {
        for (int row = from; row < to; row = pageEnd) {
            int end = Math.min(to, seek(row));
            target.append(page, row - pageStart, end - row);
        }
    }

    /** Appends the rows {@code base + selected[i]} for the first {@code count} of the ascending selection. */
    void copy(int base, int[] selected, int count, Vector target) {
        int from = 0;
        while (from < count) {
            int end = seek(base + selected[from]);
            int found = Arrays.binarySearch(selected, from, count, end - base);
            int to = found >= 0 ? found : -found - 1;
            if (selected[to - 1] - selected[from] == to - 1 - from) {
                // One symbol's rows, or one range of time, are neighbours.
                target.append(page, base + selected[from] - pageStart, to - from);
            } else {
                target.gather(page, selected, from, to, base - pageStart);
            }
            from = to;
        }
    }

    private void load(Chunk stored, int row) {
        int indexed = stored.pageOf(row);
        if (stored.isIndexed()) {
            nextOffset = stored.offset(indexed);
            pageEnd = stored.firstRow(indexed);
        }
        long pageOffset;
        int bodyStart;
        long limit = stored.offset(indexed + 1);
        long wantedEnd = window == null ? limit : requireNonNull(plan).endOfRun(stored, row);
        do {
            pageOffset = nextOffset;
            bodyStart = readHeader(header, pageOffset, limit, wantedEnd);
            nextOffset += pageBytes;
            if (header.isData()) {
                int rowsLeft = stored.firstRow(indexed + 1) - pageEnd;
                if (header.values < 0
                        || header.values > rowsLeft
                        || (stored.isIndexed() && header.values != rowsLeft)) {
                    throw new CorruptDataException(
                            "it claims " + header.values + " rows where the footer leaves " + rowsLeft);
                }
                pageStart = pageEnd;
                pageEnd += header.values;
            }
        } while (pageEnd <= row);
        Decoded uncast = cast == null
                ? null
                : beforeCast.computeIfAbsent(cast.from(), type -> new Decoded(Vector.of(type), Vector.of(type)));
        boolean coded = header.isCoded();
        if (coded && entries == null) {
            long end = stored.isIndexed() ? stored.offset(0) : pageOffset;
            int start = readHeader(dictionaryHeader, stored.start(), end, end);
            Vector decoded = uncast == null ? dictionary : uncast.dictionary;
            decoder.decodeDictionary(stored, dictionaryHeader, buffer, start, decoded);
            entries = decoded;
            requireNonNull(plan).offerDictionary(stored, decoded);
            // A window has moved meanwhile.
            bodyStart = window == null ? bodyStart : readHeader(header, pageOffset, limit, wantedEnd);
        }
        decoder.decodeData(
                stored, header, buffer, bodyStart, coded ? entries : null, uncast == null ? page : uncast.page);
        if (uncast != null) {
            castIntoPage(uncast.page);
        }
        if (!column.nullable() && page.mightHaveNulls()) {
            throw new CorruptDataException("it holds a null, which the table forbids");
        }
        toInstants(requireNonNull(plan).group());
    }

    private void castIntoPage(Vector stored) {
        decoder.memory().requireRows(page, stored.size());
        if (page instanceof BytesVector wide) {
            decoder.memory().require(wide.pool(), 2L * stored.size() * WideDecimals.BYTES);
        }
        requireNonNull(cast).apply(stored, page);
    }

    /** Parses the header at a file offset, steps over the body, and returns where in the buffer that starts. */
    private int readHeader(PageHeader into, long offset, long limit, long wantedEnd) {
        if (offset >= limit) {
            throw new CorruptDataException("the page is missing");
        }
        if (window != null) {
            window.showPage(offset, limit, wantedEnd, into, source);
            buffer = source.array();
        } else {
            source.point(buffer, requireNonNull(plan).bytes().positionOf(offset), (int) (limit - offset));
        }
        int start = source.position();
        into.parse(source);
        int body = source.take(into.storedBytes);
        pageBytes = source.position() - start;
        return body;
    }

    private void fillWith(@Nullable Vector constant, RowGroupPlan of) {
        if (constant == null && !column.nullable()) {
            throw new CorruptDataException(
                    of.group().file().location() + " lacks the column '" + column.name() + "', which may not be null");
        }
        page.clear();
        for (int i = 0; i < CONSTANT_PAGE_ROWS; i++) {
            if (constant == null) {
                page.addNull();
            } else {
                page.append(constant, 0, 1);
            }
        }
        toInstants(of.group());
    }

    private void toInstants(RowGroup group) {
        group.wallClock().toInstants(column, page, group.file().location());
    }
}
