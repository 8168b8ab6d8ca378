package io.ticklake.importer.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.ColumnMapping;
import io.ticklake.importer.internal.mapping.FieldMapping;
import io.ticklake.importer.internal.mapping.RowTimes;
import io.ticklake.importer.internal.mapping.SymbolMapping;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.mapping.ValueRule;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.BadValue;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.FixedPoint;
import io.ticklake.importer.internal.value.NumberText;
import io.ticklake.importer.internal.value.TimeReader;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Fills vectors from one piece of a source, a column at a time. A value that does not fit exactly is noted as a fault and
 * leaves a null, so that the vectors stay in step.
 */
final class ColumnConverter {
    private final FieldMapping mapping;
    private final RawRows rows;
    private final RowFaults faults;
    private final NumberText number;

    ColumnConverter(FieldMapping mapping, RawRows rows, RowFaults faults) {
        this.mapping = mapping;
        this.rows = rows;
        this.faults = faults;
        this.number = new NumberText(mapping.mark());
    }

    /** Returns the rows whose time is on the wall clock. */
    BitSet readTimes(TimeMapping time, List<String> placeholders, LongVector target) {
        RowTimes times = new RowTimes(time, mapping.fields(), rows, placeholders);
        boolean micros = target.type().equals(ColumnType.TIMESTAMP_US);
        BitSet local = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            try {
                long nanos = times.at(row);
                if (nanos == RowTimes.ABSENT) {
                    target.addNull();
                    continue;
                } else if (micros && nanos % 1000 != 0) {
                    throw new BadValue("has nanoseconds, which timestamp_us would cut; a new table takes them with "
                            + Setting.TYPE.with(mapping.nameOf(time.field()) + "=timestamp_ns"));
                }
                target.add(micros ? nanos / 1000 : nanos);
                if (times.isLocal()) {
                    local.set(row);
                }
            } catch (BadValue e) {
                target.addNull();
                faults.add(row, times.failedField(), e);
            }
        }
        return local;
    }

    void readDates(ColumnMapping.Time column, IntVector target) {
        TimeReader reader = column.time().newReader();
        ValueRule rule = new ValueRule(0, false, column.placeholders(), null, false, false);
        readCells(column.time().field(), rule, target, cell -> target.add((int) reader.readDay(cell)));
    }

    void readSymbols(BytesVector target) {
        List<Integer> fields = mapping.symbol().fields();
        if (mapping.symbol() instanceof SymbolMapping.Constant constant) {
            target.add(Values.utf8(constant.symbol()));
            // Every new slot holds 0, the id of that one entry.
            target.truncate(0);
            target.extend(rows.size());
            return;
        } else if (fields.size() == 1) {
            read(fields.get(0), ValueRule.AS_IT_IS, target);
        } else {
            SymbolParts.join(fields.stream().map(this::textOf).toList(), target);
        }
        require(fields.get(0), target);
        forRowsWith(target, id -> target.pool().length(id) == 0, row -> faults.addMissing(row, fields.get(0)));
    }

    void read(ColumnMapping.Copy column, Vector target) {
        BitSet unused = column.nullWhen() == null ? new BitSet() : rowsWhere(column.nullWhen());
        faults.ignoring(unused, () -> read(column.field(), column.rule(), target));
        unused.stream().forEach(target::setNull);
    }

    void readFlags(ColumnMapping.Flag column, IntVector target) {
        BitSet excluded = new BitSet();
        column.falseWhen().forEach(condition -> excluded.or(rowsWhere(condition)));
        for (int row = 0; row < rows.size(); row++) {
            target.add(excluded.get(row) ? 0 : 1);
        }
    }

    /** Marks the rows in which a column that takes no nulls has one. */
    void require(int field, Vector filled) {
        for (int row = 0; filled.mightHaveNulls() && row < filled.size(); row++) {
            if (filled.isNull(row)) {
                faults.addMissing(row, field);
            }
        }
    }

    private void read(int field, ValueRule rule, Vector target) {
        Vector stored = rows.vector(field);
        if (rule.fixedPoint() != null && stored instanceof BytesVector bytes) {
            readFixedPoint(field, bytes, rule.fixedPoint(), target);
        } else if (stored != null && stored.type().equals(target.type()) && !rule.changesValues()) {
            target.append(stored, 0, stored.size());
            if (target.type().equals(ColumnType.STRING)) {
                requireUtf8(field, ((BytesVector) target).pool());
            }
        } else {
            if (stored instanceof BytesVector bytes
                    && stored.type().equals(ColumnType.BINARY)
                    && target.type().equals(ColumnType.STRING)) {
                // Old writers store text as bytes without saying so.
                requireUtf8(field, bytes.pool());
            }
            readCells(field, rule, target, adder(field, rule, target));
        }
        if (target instanceof BytesVector values) {
            forRowsWith(
                    values,
                    id -> values.pool().length(id) > FormatLimits.MAX_VALUE_BYTES,
                    row -> faults.add(row, field, new BadValue("is longer than the limit of 1 MiB")));
        }
    }

    private void readCells(int field, ValueRule rule, Vector target, Consumer<Cells> add) {
        Cells cells = rows.text(field);
        boolean text = target.type().equals(ColumnType.STRING);
        boolean binary = target.type().equals(ColumnType.BINARY);
        boolean placeholders = !rule.placeholders().isEmpty();
        // In a column of numbers, 0.0 is the placeholder 0 as well.
        boolean zeroIsNull = !text && rule.placeholders().contains("0");
        for (int row = 0; row < rows.size(); row++) {
            boolean filled = cells.moveTo(row);
            if (placeholders && (cells.isAny(rule.placeholders()) || (zeroIsNull && isZero(cells)))) {
                filled = false;
            } else if (text && (rule.keepSpaces() || cells.isVerbatim())) {
                cells.restorePadding();
                filled = cells.isVerbatim() || cells.start() < cells.end();
            } else if (binary) {
                filled |= cells.isVerbatim();
            } else if (!text) {
                filled &= !cells.isNullWord();
            }
            try {
                if (filled) {
                    add.accept(cells);
                } else {
                    target.addNull();
                }
            } catch (BadValue e) {
                target.addNull();
                faults.add(row, field, e);
            }
        }
    }

    private void readFixedPoint(int field, BytesVector stored, FixedPoint format, Vector target) {
        for (int row = 0; row < stored.size(); row++) {
            try {
                if (stored.isNull(row)) {
                    target.addNull();
                } else {
                    number.set(format.read(stored.pool().copyOf(stored.ids()[row])));
                    NumberAdder.addExactly(target, number);
                }
            } catch (BadValue e) {
                target.addNull();
                faults.add(row, field, e);
            }
        }
    }

    private Consumer<Cells> adder(int field, ValueRule rule, Vector target) {
        return switch (target.type().kind()) {
            case STRING -> new TextAdder((BytesVector) target, mapping.escaped());
            case BINARY -> cell -> ((BytesVector) target).add(hex(cell));
            case BOOLEAN -> cell -> ((IntVector) target).add(flag(cell));
            default -> new NumberAdder(mapping.nameOf(field), rows.vector(field) == null, rule, number, target);
        };
    }

    private BytesVector textOf(int field) {
        BytesVector text = (BytesVector) Vector.of(ColumnType.STRING);
        read(field, ValueRule.AS_IT_IS, text);
        return text;
    }

    /** Tests each distinct value once. */
    private BitSet rowsWhere(ColumnMapping.Condition condition) {
        BytesVector text = textOf(condition.field());
        BitSet matching = new BitSet();
        forRowsWith(text, id -> condition.matches(text.pool().stringOf(id)), matching::set);
        if (condition.negated()) {
            matching.flip(0, rows.size());
        }
        return matching;
    }

    /** Shows each row whose entry passes a test. */
    private static void forRowsWith(BytesVector values, IntPredicate test, IntConsumer action) {
        BitSet entries = new BitSet();
        IntStream.range(0, values.pool().size()).filter(test).forEach(entries::set);
        for (int row = 0; !entries.isEmpty() && row < values.size(); row++) {
            if (!values.isNull(row) && entries.get(values.ids()[row])) {
                action.accept(row);
            }
        }
    }

    /** One string that is not UTF-8 would make other engines refuse the whole data file. */
    private void requireUtf8(int field, BytesPool values) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        try {
            for (int id = 0; id < values.size(); id++) {
                decoder.decode(ByteBuffer.wrap(values.bytes(), values.start(id), values.length(id)));
            }
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(
                    "column '" + mapping.nameOf(field) + "' holds text that is not UTF-8; save it as UTF-8", e);
        }
    }

    private boolean isZero(Cells cell) {
        return cell.start() < cell.end() && cell.chars()[cell.start()] == '0' && number.read(cell) && number.isZero();
    }

    private static int flag(Cells cell) {
        if (cell.is("true") || cell.is("1") || cell.is("1.0")) {
            return 1;
        } else if (cell.is("false") || cell.is("0") || cell.is("0.0")) {
            return 0;
        }
        throw new BadValue("is neither true nor false");
    }

    private static byte[] hex(Cells cell) {
        try {
            return HexFormat.of().parseHex(cell.toString());
        } catch (IllegalArgumentException e) {
            throw new BadValue("is not hexadecimal");
        }
    }
}
