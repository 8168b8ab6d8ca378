package io.ticklake.importer.internal.mapping;

import io.ticklake.importer.internal.value.DateOrder;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.importer.internal.value.TimeReader;
import io.ticklake.importer.internal.value.ZoneNames;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Where a file keeps a time, how it spells it, and in which zone.
 *
 * @param order null if no date may depend on it
 * @param fixedDate the date of times that have none
 */
public record TimeMapping(
        TimeFields fields,
        TimeFormat format,
        @Nullable DateOrder order,
        DecimalMark mark,
        @Nullable LocalDate fixedDate,
        TimeZoning zoning) {

    /** The field with the time itself. */
    public int field() {
        return fields.time();
    }

    public TimeMapping zoned(TimeZoning value) {
        return new TimeMapping(fields, format, order, mark, fixedDate, value);
    }

    public TimeReader newReader() {
        return new TimeReader(format, order, fixedDate, mark, new ZoneNames(zoning.given(), zoning.repeatedHour()));
    }
}
