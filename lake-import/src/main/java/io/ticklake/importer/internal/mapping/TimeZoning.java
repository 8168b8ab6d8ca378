package io.ticklake.importer.internal.mapping;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.importer.internal.value.Occurrence;
import io.ticklake.importer.internal.value.SummerTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/**
 * How times without an offset become instants.
 *
 * @param zone that of times which name none; null if it is unknown, so that such a time is refused
 * @param field the field with each row's zone or offset, or {@link TimeFields#NONE}
 * @param given the zone against which letters such as IST are read
 * @param repeatedHour null to tell it from the order of the rows
 * @param summerTime what is added to the zone, if that is a fixed offset
 */
public record TimeZoning(
        @Nullable ZoneId zone,
        int field,
        @Nullable ZoneId given,
        @Nullable Occurrence repeatedHour,
        @Nullable SummerTime summerTime) {

    /** For a first look at times, before their zone is known. */
    public static TimeZoning undecided(@Nullable ZoneId given, @Nullable Occurrence repeatedHour) {
        return new TimeZoning(null, TimeFields.NONE, given, repeatedHour, null);
    }

    /** Those of the zone, or of UTC while it is unknown. */
    public ZoneRules rules() {
        return summerTime != null && zone instanceof ZoneOffset winter
                ? summerTime.over(winter)
                : requireNonNullElse(zone, ZoneOffset.UTC).getRules();
    }
}
