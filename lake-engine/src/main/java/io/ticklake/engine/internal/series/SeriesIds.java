package io.ticklake.engine.internal.series;

import io.ticklake.Schema;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.KeySet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Numbers the series that a query meets, from 0, and keeps their values. An id may be given before any row has it, so an
 * operator's state must be able to say "no row yet". Not thread-safe.
 */
public final class SeriesIds {
    private final Batch values;
    private final boolean symbolAlone;

    /** For each column: numbers its integers. Text is numbered by its vector's pool. */
    private final DenseIds[] codes;

    /** For each column: numbers the pairs of an id over the columns before it and a code of its own. */
    private final DenseIds[] prefixes;

    private int size;
    private int[] sorted = {};

    /** For the series of some rows. */
    public SeriesIds(RowType rows) {
        this(rows, rows.series());
    }

    /** For series that these columns make up. Without any, all rows are of one series. */
    public SeriesIds(RowType rows, List<String> columns) {
        this.values =
                new Batch(new Schema(columns.stream().map(rows.schema()::column).toList()));
        this.symbolAlone = columns.equals(List.of(rows.symbolColumn().name()));
        this.codes = Stream.generate(DenseIds::new).limit(columns.size()).toArray(DenseIds[]::new);
        this.prefixes = Stream.generate(DenseIds::new).limit(columns.size()).toArray(DenseIds[]::new);
        this.size = columns.isEmpty() ? 1 : 0;
    }

    public int size() {
        return size;
    }

    public boolean isSymbolAlone() {
        return symbolAlone;
    }

    /** The values of each series, in the row of its id. Only read it. */
    public Batch values() {
        return values;
    }

    /** Its values as one text, such as {@code BAGO/IEX}. */
    public String nameOf(int id) {
        return IntStream.range(0, values.schema().size())
                .mapToObj(column -> Objects.toString(Values.get(values.vector(column), id), ""))
                .collect(Collectors.joining("/"));
    }

    /** The ids in order of their values, nulls first. Only read it. */
    public int[] sorted() {
        if (sorted.length != size) {
            // The earlier ids are one sorted run, which the library's merge sort takes as it is.
            sorted = IntStream.concat(Arrays.stream(sorted), IntStream.range(sorted.length, size))
                    .boxed()
                    .sorted(this::compare)
                    .mapToInt(Integer::intValue)
                    .toArray();
        }
        return sorted;
    }

    /** The symbols of some series, which are the first of their values. */
    public KeySet symbolsOf(BitSet ids) {
        BytesVector symbols = values.bytes(0);
        return Predicates.setOf(
                ids.stream().mapToObj(id -> Key.of(symbols.pool().copyOf(symbols.ids()[id]))));
    }

    public long heldBytes() {
        return values.heldBytes()
                + Stream.of(codes, prefixes)
                        .flatMap(Arrays::stream)
                        .mapToLong(DenseIds::heldBytes)
                        .sum();
    }

    /** The id of a symbol that is the whole series. */
    int idOfSymbol(BytesPool pool, int entry) {
        int id = intern(0, pool, entry);
        if (id == size) {
            values.bytes(0).addId(size++);
        }
        return id;
    }

    /** The id of a row, given the vector of each column of the series. */
    int idOf(Vector[] columns, int row) {
        int id = 0;
        for (int column = 0; column < columns.length; column++) {
            id = prefixes[column].idOf((long) id << Integer.SIZE | codeOf(column, columns[column], row));
        }
        if (id == size) {
            for (int column = 0; column < columns.length; column++) {
                keep(column, columns[column], row);
            }
            size++;
        }
        return id;
    }

    /** Codes count from 1, and 0 stands for null. */
    private int codeOf(int column, Vector from, int row) {
        if (from.isNull(row)) {
            return 0;
        }
        return 1
                + (from instanceof BytesVector text
                        ? intern(column, text.pool(), text.ids()[row])
                        : codes[column].idOf(Values.stored(from, row)));
    }

    private int intern(int column, BytesPool pool, int entry) {
        return values.bytes(column).pool().intern(pool.bytes(), pool.start(entry), pool.length(entry));
    }

    private void keep(int column, Vector from, int row) {
        if (from.isNull(row)) {
            values.vector(column).addNull();
        } else if (from instanceof BytesVector text) {
            values.bytes(column).addId(intern(column, text.pool(), text.ids()[row]));
        } else {
            Values.addStored(values.vector(column), Values.stored(from, row));
        }
    }

    private int compare(int left, int right) {
        int order = 0;
        for (int column = 0; order == 0 && column < values.schema().size(); column++) {
            Vector vector = values.vector(column);
            if (vector.isNull(left) || vector.isNull(right)) {
                order = Boolean.compare(vector.isNull(right), vector.isNull(left));
            } else if (vector instanceof BytesVector text) {
                order = text.pool().compare(text.ids()[left], text.ids()[right]);
            } else {
                order = Long.compare(Values.stored(vector, left), Values.stored(vector, right));
            }
        }
        return order;
    }
}
