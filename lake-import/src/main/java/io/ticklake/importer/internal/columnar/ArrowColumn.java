package io.ticklake.importer.internal.columnar;

import io.ticklake.ColumnType;
import io.ticklake.engine.internal.arrow.ArrowTypes;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;

/**
 * How one Arrow column is read. Times of day and dates in milliseconds are plain integers in the file, and are read as
 * such and then converted.
 *
 * @param readAs the type that the library is told
 */
record ArrowColumn(Field field, ArrowType readAs, UnaryOperator<Vector> conversion) {
    private static final long MILLIS_PER_DAY = 86_400_000;

    /** Empty if a table cannot hold the type. */
    static Optional<ArrowColumn> of(String name, ArrowType type) {
        if (type instanceof ArrowType.Null) {
            return Optional.of(new ArrowColumn(Field.untyped(name), type, UnaryOperator.identity()));
        } else if (type instanceof ArrowType.Time time) {
            int digits = switch (time.getUnit()) {
                case SECOND -> 0;
                case MILLISECOND -> 3;
                case MICROSECOND -> 6;
                case NANOSECOND -> 9;
            };
            return Optional.of(fromIntegers(
                    name, ColumnType.STRING, time.getBitWidth(), counts -> TimesOfDay.spell(counts, digits)));
        } else if (type instanceof ArrowType.Date date && date.getUnit() == DateUnit.MILLISECOND) {
            return Optional.of(fromIntegers(name, ColumnType.DATE, Long.SIZE, millis -> days(millis, name)));
        }
        return ArrowTypes.fromArrow(type).map(stored -> {
            String zone = type instanceof ArrowType.Timestamp time ? time.getTimezone() : null;
            boolean wallClock = stored.isTimestamp() && (zone == null || zone.isEmpty());
            return new ArrowColumn(
                    new Field(name, stored, wallClock, Field.zoneNamed(zone), false, false),
                    type,
                    UnaryOperator.identity());
        });
    }

    private static ArrowColumn fromIntegers(String name, ColumnType type, int bits, UnaryOperator<Vector> conversion) {
        return new ArrowColumn(new Field(name, type, false), new ArrowType.Int(bits, true), conversion);
    }

    private static Vector days(Vector millis, String column) {
        IntVector days = (IntVector) Vector.of(ColumnType.DATE);
        for (int row = 0; row < millis.size(); row++) {
            long value = Values.stored(millis, row);
            if (millis.isNull(row)) {
                days.addNull();
            } else if (value % MILLIS_PER_DAY == 0) {
                days.add(Math.toIntExact(value / MILLIS_PER_DAY));
            } else {
                throw new InvalidInputException(
                        "the dates in column '" + column + "' have a time of day; save them as timestamps");
            }
        }
        return days;
    }
}
