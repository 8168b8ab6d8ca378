package io.ticklake.importer.internal.source;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.value.DecimalMark;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One table of rows in a file. Reading is in two steps, so that a large file keeps all cores busy: {@link #next()} does
 * what must happen in order, and the piece that it returns does the rest on any thread.
 */
public interface Source extends Closeable {
    /** The most columns that a file may have. */
    int MAX_COLUMNS = 2000;

    static void requireFewColumns(int count) {
        if (count > MAX_COLUMNS) {
            throw new InvalidInputException("it has " + count + " columns; the limit is " + MAX_COLUMNS);
        }
    }

    List<Field> fields();

    /** The first rows, which {@link #next()} gives again. */
    RawRows sample() throws IOException;

    /** The next piece, or null at the end. */
    @Nullable
    Supplier<RawRows> next() throws IOException;

    /** Once {@link #next()} has ended: the rows that follow if they have more fields than these, or else null. */
    default @Nullable Source rest() {
        return null;
    }

    /** The part of the rows that has been read, from 0 to 1. */
    double progress();

    /** The mark that the numbers in these fields show. */
    default DecimalMark decimalMark(IntPredicate fields) {
        return DecimalMark.POINT;
    }

    /** The keys and values that the file holds beside its rows, as Parquet and Arrow files do. */
    default Map<String, String> properties() {
        return Map.of();
    }

    /** The built-in preset of the vendor whose own format this is. It holds if the import has no other. */
    default Optional<String> vendor() {
        return Optional.empty();
    }

    /** The length of the rows, such as {@code 1m}, if the file says that they are bars. */
    default Optional<String> barLength() {
        return Optional.empty();
    }

    /** What a user should know of how the file was read so far. */
    default List<String> notes() {
        return List.of();
    }
}
