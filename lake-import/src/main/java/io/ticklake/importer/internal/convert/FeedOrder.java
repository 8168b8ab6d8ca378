package io.ticklake.importer.internal.convert;

import io.ticklake.ColumnType;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/**
 * Refuses a source of book events in which time steps back within one book. Events replay in the order of their times, so
 * that book would see them in another order than its feed sent them.
 */
final class FeedOrder {
    private static final class Book {
        final String name;
        final String place;
        final long start;
        long latest;

        Book(String name, String place, long start) {
            this.name = name;
            this.place = place;
            this.start = start;
            this.latest = start;
        }
    }

    private final int[] keyColumns;
    private final int timeColumn;
    private final ColumnType timeType;
    private final boolean newestFirst;

    /** A book's key holds a null flag and a value for each column. A text's value is its id in {@link #texts}. */
    private final ByteBuffer key;

    private final BytesPool texts = new BytesPool();
    private final BytesPool keys = new BytesPool();
    private final List<Book> books = new ArrayList<>();

    /** The {@code bookKey} names the symbol, and the other columns that tell one book from another. */
    FeedOrder(TableSpec table, List<String> bookKey, boolean newestFirst) {
        this.keyColumns = bookKey.stream().mapToInt(table.schema()::indexOf).toArray();
        this.timeColumn = table.schema().indexOf(table.timeColumn());
        this.timeType = table.schema().column(timeColumn).type();
        this.newestFirst = newestFirst;
        this.key = ByteBuffer.allocate(keyColumns.length * (1 + Long.BYTES));
    }

    /** Is shown the rows that are kept, in the file's order, with each one's index in the piece that it came from. */
    void check(Batch batch, RawRows piece, IntUnaryOperator rowInPiece) {
        long[] times = batch.longs(timeColumn).values();
        int[][] textIds = Arrays.stream(keyColumns)
                .mapToObj(column -> textIds(batch.vector(column)))
                .toArray(int[][]::new);
        for (int row = 0; row < batch.size(); row++) {
            int id = bookOf(batch, textIds, row);
            if (id == books.size()) {
                books.add(new Book(nameOf(batch, row), piece.place(rowInPiece.applyAsInt(row)), times[row]));
            }
            Book book = books.get(id);
            if (newestFirst ? times[row] > book.latest : times[row] < book.latest) {
                throw new InvalidInputException(piece.place(rowInPiece.applyAsInt(row)) + ": the time of " + book.name
                        + " steps from " + Times.toInstant(book.latest, timeType) + " to "
                        + Times.toInstant(times[row], timeType)
                        + ", so its order book would get events out of the feed's"
                        + " order. Put the file in that order and give the time of receipt with " + Setting.TIME
                        + ", or import it into a new table with " + Setting.NO_BOOK.with("none"));
            }
            book.latest = times[row];
        }
    }

    List<BookSpan> spans() {
        return books.stream()
                .map(book -> new BookSpan(
                        book.name,
                        book.place,
                        Times.toInstant(Math.min(book.start, book.latest), timeType),
                        Times.toInstant(Math.max(book.start, book.latest), timeType)))
                .toList();
    }

    private int bookOf(Batch batch, int[][] textIds, int row) {
        key.clear();
        for (int i = 0; i < keyColumns.length; i++) {
            Vector values = batch.vector(keyColumns[i]);
            if (values.isNull(row)) {
                key.put((byte) 0).putLong(0);
            } else {
                key.put((byte) 1)
                        .putLong(
                                values instanceof BytesVector text
                                        ? textIds[i][text.ids()[row]]
                                        : Values.stored(values, row));
            }
        }
        return keys.intern(key.array(), 0, key.position());
    }

    /** For each entry of a text column's pool, an id that holds for the whole source. */
    private int[] textIds(Vector values) {
        if (!(values instanceof BytesVector text)) {
            return new int[0];
        }
        BytesPool pool = text.pool();
        int[] ids = new int[pool.size()];
        Arrays.setAll(ids, entry -> texts.intern(pool.bytes(), pool.start(entry), pool.length(entry)));
        return ids;
    }

    private String nameOf(Batch batch, int row) {
        return Arrays.stream(keyColumns)
                .mapToObj(column -> String.valueOf(Values.get(batch.vector(column), row)))
                .collect(Collectors.joining(" on "));
    }
}
