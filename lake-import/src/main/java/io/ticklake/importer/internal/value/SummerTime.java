package io.ticklake.importer.internal.value;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The summer time of one region, and from some year on that of another, for a clock that otherwise has a fixed offset. */
public record SummerTime(ZoneId before, int year, ZoneId after) {
    private static final Pattern SPELLING = Pattern.compile("(\\S+), *(\\d{4}) +(\\S+)");
    private static final int FIRST_YEAR = 1970;
    private static final int END_YEAR = 2100;

    /** Reads {@code America/New_York, 2019 Europe/London}. Both must be in winter when that year begins. */
    public static SummerTime parse(String text) {
        Matcher parts = SPELLING.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(text);
        }
        return new SummerTime(ZoneId.of(parts.group(1)), Integer.parseInt(parts.group(2)), ZoneId.of(parts.group(3)));
    }

    /** The rules of a clock that has this offset in winter. */
    public ZoneRules over(ZoneOffset winter) {
        ZoneOffset summer = ZoneOffset.ofTotalSeconds(winter.getTotalSeconds() + 3600);
        List<ZoneOffsetTransition> changes = new ArrayList<>();
        Stream.concat(changesOf(before, FIRST_YEAR, year), changesOf(after, year, END_YEAR))
                .forEach(change -> {
                    ZoneOffset from = change.isGap() ? winter : summer;
                    changes.add(ZoneOffsetTransition.of(
                            LocalDateTime.ofInstant(change.getInstant(), from),
                            from,
                            change.isGap() ? summer : winter));
                });
        return ZoneRules.of(winter, winter, List.of(), changes, List.of());
    }

    private static Stream<ZoneOffsetTransition> changesOf(ZoneId region, int fromYear, int untilYear) {
        ZoneRules rules = region.getRules();
        return Stream.iterate(
                rules.nextTransition(
                        LocalDate.of(fromYear, 1, 1).atStartOfDay(region).toInstant()),
                change -> change != null && change.getDateTimeBefore().getYear() < untilYear,
                change -> rules.nextTransition(change.getInstant()));
    }
}
