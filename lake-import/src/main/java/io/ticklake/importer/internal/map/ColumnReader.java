package io.ticklake.importer.internal.map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.BadValue;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.LocalTimes;
import io.ticklake.importer.internal.value.NumberText;
import io.ticklake.importer.internal.value.TimeReader;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Fills vectors from one piece of a source, a column at a time. A value that does not fit exactly is noted as a fault and
 * leaves a null, so that the vectors stay in step.
 */
final class ColumnReader {
    private static final long NOT_A_TIME = Long.MIN_VALUE;

    private final Reading reading;
    private final RawRows rows;
    private final Faults faults;
    private final NumberText number;

    ColumnReader(Reading reading, RawRows rows, Faults faults) {
        this.reading = reading;
        this.rows = rows;
        this.faults = faults;
        this.number = new NumberText(reading.mark);
    }

    void readTimes(TimeColumns columns, TimeReader reader, Vector target) {
        if (reading.isTyped(columns.time())) {
            copyTimes(columns.time(), reader, target);
            return;
        }
        Cells times = rows.text(columns.time());
        Cells dates = columns.date() < 0 ? null : rows.text(columns.date());
        Cells halves = columns.half() < 0 ? null : rows.text(columns.half());
        for (int row = 0; row < rows.size(); row++) {
            if (!times.moveTo(row) || times.isNullWord() || (dates != null && !dates.moveTo(row))) {
                target.addNull();
                continue;
            }
            try {
                addTime(target, reader.read(dates, halves == null ? times : withHalf(times, halves, row)));
            } catch (BadValue e) {
                target.addNull();
                boolean inDate = dates != null && reader.failedOnDate();
                faults.add(
                        row,
                        name(inDate ? columns.date() : columns.time()),
                        inDate ? requireNonNull(dates) : times,
                        reason(e));
            }
        }
    }

    private static Cells withHalf(Cells time, Cells halves, int row) {
        if (!halves.moveTo(row)) {
            throw new BadValue("has neither AM nor PM beside it");
        }
        return Cells.of(time + " " + halves);
    }

    /** Reads any column but times that need converting. */
    void read(int field, ColumnRule rule, Vector target) {
        Vector stored = rows.vector(field);
        if (stored != null && stored.type().equals(target.type()) && !rule.changesValues()) {
            target.append(stored, 0, stored.size());
            if (target.type().equals(ColumnType.STRING)) {
                requireUtf8(field, ((BytesVector) target).pool());
            }
            return;
        }
        Cells cells = rows.text(field);
        boolean text = target.type().equals(ColumnType.STRING);
        boolean binary = target.type().equals(ColumnType.BINARY);
        Consumer<Cells> add = adder(field, rule, target);
        for (int row = 0; row < rows.size(); row++) {
            boolean filled = cells.moveTo(row);
            if (rule.placeholder() != null && isPlaceholder(cells, rule.placeholder(), text)) {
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
                faults.add(row, name(field), cells, reason(e));
            }
        }
    }

    /** Marks the rows in which a column that takes no nulls has one. A symbol may not be empty either. */
    void require(int field, Vector filled, boolean refuseEmpty) {
        BytesVector text = refuseEmpty ? (BytesVector) filled : null;
        boolean anyEmpty = text != null
                && IntStream.range(0, text.pool().size())
                        .anyMatch(id -> text.pool().length(id) == 0);
        for (int row = 0; (anyEmpty || filled.mightHaveNulls()) && row < filled.size(); row++) {
            if (filled.isNull(row) || (text != null && text.pool().length(text.ids()[row]) == 0)) {
                faults.add(row, name(field), "it has no value, which this column must have");
            }
        }
    }

    /** Other readers refuse a whole file for one broken string. */
    private void requireUtf8(int field, BytesPool values) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        try {
            for (int id = 0; id < values.size(); id++) {
                decoder.decode(ByteBuffer.wrap(values.bytes(), values.start(id), values.length(id)));
            }
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(
                    "column '" + name(field) + "' holds text that is not UTF-8; save it as UTF-8", e);
        }
    }

    private Consumer<Cells> adder(int field, ColumnRule rule, Vector target) {
        boolean mayBeId = rows.vector(field) == null && rule.decimals() == 0 && !Names.isAmount(name(field));
        return switch (target.type().kind()) {
            case STRING -> new TextAdder((BytesVector) target);
            case BINARY -> cell -> ((BytesVector) target).add(hex(cell));
            case BOOLEAN -> cell -> ((IntVector) target).add(flag(cell));
            case DATE -> {
                TimeReader reader = reading.newTimeReader(TimeColumns.guessFormat(reading.sample, field, field));
                yield cell -> ((IntVector) target).add((int) reader.readDay(cell));
            }
            case DOUBLE ->
                cell -> ((LongVector) target)
                        .add(Double.doubleToRawLongBits(
                                scaled(cell, rule, mayBeId).toDouble()));
            default -> {
                boolean needsEveryDigit = mayBeId && target.type().isInteger();
                yield cell -> {
                    if (scaled(cell, rule, mayBeId).mayBeRounded() && needsEveryDigit) {
                        throw new BadValue("has an exponent in place of its last digits, which a spreadsheet may have "
                                + "rounded; export it with all of them");
                    }
                    addExactly(target, number);
                };
            }
        };
    }

    private NumberText scaled(Cells cell, ColumnRule rule, boolean mayBeId) {
        if (!number.read(cell)) {
            throw new BadValue(whyNoNumber(cell.toString()));
        } else if (mayBeId && rule.type() == null && number.looksLikeCode(cell)) {
            throw new BadValue("is a code that a number would change; give --type COL=string for a new table, or the "
                    + "column's own type to take it as a number");
        } else if (rule.decimals() != 0) {
            if (rule.onlyIfWhole() && !number.isSpelledWhole() && !number.isZero()) {
                throw new BadValue("is not a whole count, as the file's first values are; give --scale");
            }
            number.shift(rule.decimals());
        }
        return number;
    }

    private static String whyNoNumber(String text) {
        if (DecimalMark.isAmbiguous(text)) {
            return "may have decimals or thousands; give --decimal point or --decimal comma";
        } else if (text.matches("[-+]?[\\d.,]*,[\\d.,]*")) {
            return "is not a number under the file's decimal mark; give --decimal point or --decimal comma";
        }
        return text.matches(".*\\p{Sc}.*")
                ? "has a currency sign; save the column as plain numbers, or keep it as text with --type COL=string"
                : "is not a number; see --type and --null";
    }

    private static void addExactly(Vector target, NumberText value) {
        ColumnType type = target.type();
        try {
            if (type.isInteger()) {
                Values.addLong(target, value.toLong(0));
            } else if (type.isFloatingPoint()) {
                Values.addDouble(target, value.toDouble());
            } else if (target instanceof LongVector unscaled) {
                long digits = value.toLong(type.scale());
                if (Math.absExact(digits) >= Values.powerOfTen(type.precision())) {
                    throw new ArithmeticException("too many digits");
                }
                unscaled.add(digits);
            } else {
                Values.add(target, value.toBigDecimal());
            }
        } catch (ArithmeticException | InvalidInputException e) {
            throw new BadValue("does not fit " + type);
        }
    }

    private void copyTimes(int field, TimeReader reader, Vector target) {
        LongVector stored = (LongVector) requireNonNull(rows.vector(field));
        boolean wallClock = reading.fields.get(field).wallClock();
        long unit = Times.nanosPerUnit(stored.type());
        for (int row = 0; row < stored.size(); row++) {
            long value = stored.values()[row];
            try {
                if (stored.isNull(row) || value == NOT_A_TIME) {
                    target.addNull();
                } else if (Math.abs(value) > Long.MAX_VALUE / unit) {
                    throw LocalTimes.outOfRange();
                } else {
                    addTime(target, wallClock ? reader.local(0, value * unit) : value * unit);
                }
            } catch (BadValue e) {
                target.addNull();
                faults.add(
                        row,
                        name(field),
                        Cells.of(Times.toInstant(value, stored.type()).toString()),
                        reason(e));
            }
        }
    }

    private static void addTime(Vector target, long nanos) {
        if (target.type().kind() == ColumnType.Kind.TIMESTAMP_NS) {
            ((LongVector) target).add(nanos);
        } else if (nanos % 1000 == 0) {
            ((LongVector) target).add(nanos / 1000);
        } else {
            throw new BadValue(
                    "has nanoseconds, which timestamp_us would cut; a new table takes them with --type COL=timestamp_ns");
        }
    }

    /** In a column of numbers, 0.0 is the placeholder 0 as well. */
    private boolean isPlaceholder(Cells cell, String placeholder, boolean text) {
        if (text || !placeholder.equals("0") || cell.start() == cell.end() || cell.chars()[cell.start()] != '0') {
            return cell.is(placeholder);
        }
        return number.read(cell) && number.isZero();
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

    private String name(int field) {
        return reading.fields.get(field).name();
    }

    private static String reason(BadValue e) {
        return requireNonNull(e.getMessage());
    }
}
