package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ticklake.importer.internal.value.BadValue;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.NumberText;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.importer.internal.value.TimeReader;
import io.ticklake.importer.internal.value.ZoneNames;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The importer's times and numbers. An input is a time format, a cell and perhaps a cell for the date, with bars
 * between them. What java.time or BigDecimal reads too must have the same value.
 */
final class TimeTarget implements Target {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    private static final LocalDate DAY = LocalDate.of(2025, 3, 9);
    private static final Pattern PLAIN_NUMBER = Pattern.compile("[-+]?\\d++(\\.\\d++)?([eE][-+]?\\d{1,9})?");

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        "day-first|2025-03-14T13:30:00.123456789Z",
                        "day-first|2262-04-11T23:47:16.8-00:00",
                        "day-first|1677-09-22T01:12+01:00",
                        "month-first|3/14/2025 1:30:00 PM GMT+0100",
                        "day-first|14 Mar 2025, 13:30",
                        "day-first|13:30:00,5|March 14, 2025",
                        "day-first|20251102-013000123",
                        "clock|133000123456|14.03.2025",
                        "day-first|2025-11-02 01:30:00 EST",
                        "day-first|0D09:30:00.000000001",
                        "clock-9|93000123",
                        "dotnet|638397846000000000",
                        "spreadsheet|45730.5625",
                        "EEE MMM dd HH:mm:ss z yyyy|Fri Mar 14 09:30:00 EDT 2025",
                        "epoch-ns|1741959000123456789",
                        "epoch-s|1.741959000123e+09",
                        "epoch-ms|+1,741,959,000,123.5",
                        "midnight-us|48600000000",
                        "dd/MM/yyyy HH:mm:ss.SSS[XXX]|14/03/2025 13:30:00.250+01:00",
                        "uuuu-DDD'T'h:mm a VV|2025-073T1:30 PM Europe/Paris",
                        "d MMM yy|13:30|14 Mar 25")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    public void read(byte[] input) {
        List<String> parts = List.of(new String(input, UTF_8).split("\\|", 3));
        if (parts.size() < 2) {
            return;
        }
        String cell = parts.get(1);
        for (DecimalMark mark : DecimalMark.values()) {
            readNumber(cell, mark);
        }
        TimeFormat format = TimeFormat.parse(parts.get(0));
        TimeReader reader = new TimeReader(
                format,
                format instanceof TimeFormat.Spelled spelled ? spelled.order() : null,
                DAY,
                DecimalMark.POINT,
                new ZoneNames(ZONE, null));
        Cells date = parts.size() > 2 ? Cells.of(parts.get(2)) : null;
        Instant time;
        try {
            time = Instant.EPOCH.plusNanos(reader.read(date, Cells.of(cell)));
        } catch (BadValue refused) {
            return;
        }
        if (format instanceof TimeFormat.Spelled && isIso(cell)) {
            assertThat(time).isEqualTo(OffsetDateTime.parse(cell).toInstant());
        }
    }

    private static void readNumber(String cell, DecimalMark mark) {
        NumberText number = new NumberText(mark);
        if (number.read(Cells.of(cell))
                && mark == DecimalMark.POINT
                && PLAIN_NUMBER.matcher(cell).matches()) {
            assertThat(number.toBigDecimal()).isEqualByComparingTo(new BigDecimal(cell));
            try {
                assertThat(number.toDouble()).isCloseTo(Double.parseDouble(cell), within(0.0));
                assertThat(BigDecimal.valueOf(number.toLong(3), 3)).isEqualByComparingTo(new BigDecimal(cell));
            } catch (BadValue | ArithmeticException doesNotFit) {
                // The importer reports both as faults of the row.
            }
        }
    }

    private static boolean isIso(String cell) {
        try {
            return OffsetDateTime.parse(cell) != null;
        } catch (DateTimeException e) {
            return false;
        }
    }
}
