package io.ticklake.importer.internal.mapping;

import io.ticklake.importer.internal.value.ClosedHours;
import io.ticklake.importer.internal.value.DateMeaning;
import io.ticklake.importer.internal.value.LineOrder;
import org.jspecify.annotations.Nullable;

/**
 * What the order of a file's rows means for their times. Where a rule is null, rows that would need it are refused.
 *
 * @param dateApart whether the time of day has its date from another field or from the file
 * @param dateMayBeTrading whether that field's name suggests a session's date, which an evening does not share
 * @param closed when no tick can be
 */
public record TimeRules(
        boolean dateApart,
        boolean dateMayBeTrading,
        @Nullable DateMeaning dateIs,
        @Nullable LineOrder order,
        @Nullable ClosedHours closed) {}
