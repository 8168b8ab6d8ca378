package io.ticklake.internal.expr;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.EntryMemo;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The chunk of rows that a program is at, and the loops that load its columns into registers. */
final class Input {
    private final Program program;
    private final Map<String, Register> columns = new LinkedHashMap<>();
    private Batch rows = new Batch(Schema.of());
    private int @Nullable [] seriesOfRow;
    private int from;

    Input(Program program) {
        this.program = program;
    }

    /** The register of a column, which is loaded once however often it is named. */
    Register column(Column column) {
        return columns.computeIfAbsent(
                column.name(), name -> program.read(column.type(), column.nullable(), new Load(column), List.of()));
    }

    Set<String> columnNames() {
        return Collections.unmodifiableSet(new LinkedHashSet<>(columns.keySet()));
    }

    void moveTo(Batch batch, int @Nullable [] series, int firstRow) {
        rows = batch;
        seriesOfRow = series;
        from = firstRow;
    }

    /** The chunk's first row in its batch. */
    int from() {
        return from;
    }

    int[] seriesOfRow() {
        if (seriesOfRow == null) {
            throw new IllegalArgumentException("A formula that looks back needs the series of each row");
        }
        return seriesOfRow;
    }

    private final class Load implements Program.Loop {
        private final Column column;
        private final EntryMemo textIds = new EntryMemo();
        private @Nullable Schema schema;
        private int index;

        Load(Column column) {
            this.column = column;
            program.texts.register(newId -> textIds.forget());
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // The same schema comes again and again, and equals is slow.
        public void run(Register out, int count) {
            if (rows.schema() != schema) {
                index = rows.schema().indexOf(column.name());
                if (!rows.vector(index).type().equals(column.type())) {
                    throw new IllegalArgumentException("Bound to " + column + ", but given " + rows.schema());
                }
                schema = rows.schema();
            }
            Vector vector = rows.vector(index);
            if (vector.mightHaveNulls()) {
                System.arraycopy(vector.nullFlags(), from, out.states, 0, count);
            } else {
                Arrays.fill(out.states, 0, count, (byte) 0);
            }
            if (vector instanceof LongVector longs) {
                System.arraycopy(longs.values(), from, out.values, 0, count);
            } else if (vector instanceof IntVector ints && out.type.isFloatingPoint()) {
                loadFloats(ints.values(), from, out.values, count);
            } else if (vector instanceof IntVector ints) {
                loadInts(ints.values(), from, out.values, count);
            } else if (out.wide) {
                loadWide((BytesVector) vector, out, count);
            } else {
                loadText((BytesVector) vector, out, count);
            }
        }

        private void loadWide(BytesVector vector, Register out, int count) {
            BytesPool pool = vector.pool();
            for (int i = 0; i < count; i++) {
                if (out.states[i] == 0) {
                    int start = pool.start(vector.ids()[from + i]);
                    out.highs[i] = Int128.decodeHigh(pool.bytes(), start);
                    out.values[i] = Int128.decodeLow(pool.bytes(), start);
                }
            }
        }

        private void loadText(BytesVector vector, Register out, int count) {
            int[] known = textIds.over(vector.pool());
            int[] ids = vector.ids();
            for (int i = 0; i < count; i++) {
                if (out.states[i] == 0) {
                    int id = ids[from + i];
                    if (known[id] == EntryMemo.UNSET) {
                        known[id] = Texts.copy(vector.pool(), id, out.texts);
                    }
                    out.values[i] = known[id];
                }
            }
        }
    }

    private static void loadInts(int[] source, int from, long[] target, int count) {
        for (int i = 0; i < count; i++) {
            target[i] = source[from + i];
        }
    }

    private static void loadFloats(int[] source, int from, long[] target, int count) {
        for (int i = 0; i < count; i++) {
            target[i] = Register.bits(Float.intBitsToFloat(source[from + i]));
        }
    }
}
