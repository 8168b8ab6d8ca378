package io.ticklake.importer.internal.convert;

import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.ColumnMapping;
import io.ticklake.importer.internal.mapping.FieldMapping;
import io.ticklake.importer.internal.mapping.TimeFields;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.ClosedHours;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.EarlyBars;
import io.ticklake.internal.batch.LongVector;
import java.time.Instant;
import java.time.LocalDate;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Settles the times of one source, piece by piece and in order: which day and which instant a local time is, and where each
 * bar ends. It refuses the source where the order of its rows contradicts the mapping, or leaves two readings.
 */
final class Timeline {
    private final FieldMapping mapping;
    private final Session session;
    private final boolean holdsBars;
    private final Schema schema;
    private final int timeColumn;
    private final int symbolColumn;
    private final long unitsPerSecond;
    private final PreviousTimes previousTimes = new PreviousTimes();
    private final @Nullable Overnight overnight;
    private final TimeDirection direction;
    private final ClockChanges clockChanges;
    private final @Nullable BarEnds barEnds;

    Timeline(FieldMapping mapping, TableSpec table, Schema schema) {
        this.mapping = mapping;
        this.session = table.session();
        this.holdsBars = table.holdsBars();
        this.schema = schema;
        this.timeColumn = schema.indexOf(table.timeColumn());
        this.symbolColumn = schema.indexOf(table.symbolColumn());
        this.unitsPerSecond = Times.NANOS_PER_SECOND
                / Times.nanosPerUnit(schema.column(timeColumn).type());
        this.overnight = mapping.rules().dateApart() ? new Overnight(mapping.rules(), session, unitsPerSecond) : null;
        this.direction = new TimeDirection(mapping.rules().order(), table.sequenceColumn() != null);
        this.clockChanges =
                new ClockChanges(mapping.time(), schema.column(timeColumn).type(), session);
        this.barEnds = mapping.bars() == null ? null : new BarEnds(mapping.bars(), mapping.time(), session);
    }

    void settle(Converter.Parsed piece) {
        LongVector times = piece.batch.longs(timeColumn);
        RowFaults faults = piece.faults;
        if (overnight != null) {
            overnight.moveToCalendarDates(times, faults);
        }
        previousTimes.update(times, piece.batch.bytes(symbolColumn), faults);
        if (overnight != null) {
            overnight.requireNoStepOverMidnight(times, previousTimes, faults);
        }
        direction.count(times, previousTimes, faults);
        if (barEnds != null) {
            barEnds.requireNoOverlap(times, previousTimes, faults);
        }
        BitSet local = piece.localRows.get(timeColumn);
        if (local != null) {
            clockChanges.toInstants(times, local, previousTimes, faults);
        }
        settleOtherTimes(piece, times);
        if (barEnds != null) {
            barEnds.fill(times, piece.batch.longs(schema.indexOf(BarColumns.END)), previousTimes, faults);
        }
        if (holdsBars && barEnds == null) {
            requireEndsAfterStarts(times, piece.batch.longs(schema.indexOf(BarColumns.END)), faults);
        }
        if (mapping.rules().closed() != null) {
            requireOpen(mapping.rules().closed(), times, faults);
        }
        if (mapping.partitionDate() != TimeFields.NONE) {
            requirePartitionDate(piece.rows.text(mapping.partitionDate()), times, faults);
        }
    }

    void finish() {
        clockChanges.finish();
        direction.finish();
    }

    private void settleOtherTimes(Converter.Parsed piece, LongVector tickTimes) {
        for (ColumnMapping column : mapping.columns()) {
            int index = schema.indexOf(column.target().name());
            BitSet local = piece.localRows.get(index);
            if (local != null && column instanceof ColumnMapping.Time other) {
                new ClockChanges(other.time(), other.target().type(), session)
                        .toInstantsNear(tickTimes, piece.batch.longs(index), local, piece.faults);
            }
        }
    }

    private static void requireEndsAfterStarts(LongVector starts, LongVector ends, RowFaults faults) {
        int row = EarlyBars.firstEndingEarly(starts, ends);
        if (row >= 0) {
            throw new InvalidInputException(faults.timeAt(row) + ": " + EarlyBars.describeEarlyEnd(starts, ends, row));
        }
    }

    /** Looks at one tick of each minute. */
    private void requireOpen(ClosedHours closed, LongVector times, RowFaults faults) {
        long checkedMinute = Long.MIN_VALUE;
        for (int row = 0; row < times.size(); row++) {
            long minute = Math.floorDiv(times.values()[row], 60 * unitsPerSecond);
            if (minute != checkedMinute && !faults.has(row)) {
                checkedMinute = minute;
                Instant time = Instant.ofEpochSecond(minute * 60);
                if (closed.contains(time)) {
                    throw new InvalidInputException(
                            faults.timeAt(row) + " would be "
                                    + time.atZone(closed.zone()).toLocalDateTime() + " in " + closed.zone()
                                    + ", before the week opens; give the --zone that the file really has, such as --zone -05:00");
                }
            }
        }
    }

    /** A dropped date must be the one that the table derives, or it would be lost. */
    private void requirePartitionDate(Cells dates, LongVector times, RowFaults faults) {
        String known = "";
        long from = 0;
        long until = 0;
        for (int row = 0; row < times.size(); row++) {
            long time = times.values()[row];
            if (faults.has(row) || (dates.moveTo(row) && dates.is(known) && time >= from && time < until)) {
                continue;
            }
            LocalDate date = session.dateOf(Times.toInstant(time, times.type()));
            known = date.toString();
            from = Times.toUnitsClamped(session.start(date), times.type());
            until = Times.toUnitsClamped(session.start(date.plusDays(1)), times.type());
            if (!dates.is(known) && !dates.is(known.replace("-", ""))) {
                throw new InvalidInputException(faults.timeAt(row) + " is on " + date + " in the session " + session
                        + ", but its folder says " + dates
                        + "; give a new table the --session of those folders, or keep "
                        + "their date with --rename date=source_date --add-columns");
            }
            known = dates.toString();
        }
    }
}
