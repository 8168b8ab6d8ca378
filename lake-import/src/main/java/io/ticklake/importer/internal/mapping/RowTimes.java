package io.ticklake.importer.internal.mapping;

import static java.util.Objects.requireNonNull;

import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.BadValue;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.LocalTimes;
import io.ticklake.importer.internal.value.NumberText;
import io.ticklake.importer.internal.value.TimeReader;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.LongVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The times of one piece of a source, row by row, as a {@link TimeMapping} reads them. Not thread-safe. */
public final class RowTimes {
    /** Stands for a null. It is pandas's NaT as well. */
    public static final long ABSENT = Long.MIN_VALUE;

    private final TimeMapping mapping;
    private final TimeReader reader;
    private final boolean wallClock;
    private final @Nullable LongVector stored;
    private final List<String> placeholders;
    private final @Nullable Cells times;
    private final @Nullable Cells dates;
    private final @Nullable Cells amPms;
    private final @Nullable Cells fractions;
    private final @Nullable Cells zones;
    private final NumberText number = new NumberText(DecimalMark.POINT_ONLY);
    private boolean local;
    private int failedField;

    public RowTimes(TimeMapping mapping, List<Field> fields, RawRows rows, List<String> placeholders) {
        Field field = fields.get(mapping.field());
        this.mapping = mapping;
        this.reader = mapping.newReader();
        this.wallClock = field.wallClock();
        this.stored = field.isTimestamp() ? (LongVector) rows.vector(mapping.field()) : null;
        this.placeholders = placeholders;
        this.times = stored == null ? rows.text(mapping.field()) : null;
        this.dates = stored == null ? textOf(rows, mapping.fields().date()) : null;
        this.amPms = textOf(rows, mapping.fields().amPm());
        this.fractions = textOf(rows, mapping.fields().fraction());
        this.zones = textOf(rows, mapping.zoning().field());
    }

    /**
     * A row's time in nanoseconds since 1970, on the wall clock if {@link #isLocal}; or {@link #ABSENT}.
     *
     * @throws BadValue whose value is in {@link #failedField}
     */
    public long at(int row) {
        failedField = mapping.field();
        long nanos = stored != null ? storedAt(stored, row) : spelledAt(requireNonNull(times), row);
        if (nanos != ABSENT && fractions != null) {
            failedField = mapping.fields().fraction();
            nanos += fractionAt(fractions, row, nanos);
        }
        if (nanos != ABSENT && local && zones != null) {
            failedField = mapping.zoning().field();
            if (!zones.moveTo(row)) {
                throw new BadValue("is empty, so the time has no zone");
            }
            nanos = reader.inZone(zones.toString(), nanos);
            local = false;
        }
        return nanos;
    }

    /** Whether the last time had no zone. */
    public boolean isLocal() {
        return local;
    }

    /** The field that the last failure was in. */
    public int failedField() {
        return dates != null && reader.failedOnDate() ? mapping.fields().date() : failedField;
    }

    /** Whether some time so far spelled digits beyond the microsecond. */
    public boolean finerThanMicros() {
        return reader.finerThanMicros()
                || (fractions != null && mapping.fields().fractionNanos() < 1000);
    }

    private long storedAt(LongVector vector, int row) {
        long value = vector.values()[row];
        long unit = Times.nanosPerUnit(vector.type());
        local = wallClock;
        if (vector.isNull(row) || value == ABSENT) {
            return ABSENT;
        } else if (unit != 1 && Math.abs(value) > Long.MAX_VALUE / 1000) {
            throw LocalTimes.outOfRange();
        }
        return value * unit;
    }

    private long spelledAt(Cells time, int row) {
        if (!time.moveTo(row)
                || time.isNullWord()
                || time.isAny(placeholders)
                || (dates != null && !dates.moveTo(row))) {
            return ABSENT;
        } else if (amPms != null && !amPms.moveTo(row)) {
            throw new BadValue("has neither AM nor PM beside it");
        }
        long nanos = reader.read(dates, amPms == null ? time : Cells.of(time + " " + amPms));
        local = reader.isLocal();
        return nanos;
    }

    private long fractionAt(Cells fraction, int row, long wholeNanos) {
        double units = fraction.moveTo(row) && number.read(fraction) ? number.magnitude() : -1;
        long nanos = ((long) units) * mapping.fields().fractionNanos();
        if (!(units >= 0 && units < Times.NANOS_PER_SECOND && units == Math.rint(units))
                || nanos >= Times.NANOS_PER_SECOND
                || wholeNanos > Long.MAX_VALUE - nanos) {
            throw new BadValue("is not a part of a second");
        } else if (wholeNanos % Times.NANOS_PER_SECOND != 0) {
            throw new BadValue("stands beside a time that has a fraction of its own; leave it out of --time");
        }
        return nanos;
    }

    private static @Nullable Cells textOf(RawRows rows, int field) {
        return field == TimeFields.NONE ? null : rows.text(field);
    }
}
