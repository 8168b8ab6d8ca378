package io.ticklake.export.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.ColumnType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick spellings against the JDK's general ones. */
class SpellingTest {
    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void timesAreThoseOfTheIsoFormatter(int decimals) {
        DateTimeFormatter iso =
                new DateTimeFormatterBuilder().appendInstant(decimals).toFormatter(Locale.ROOT);
        TimeSpelling spelling =
                new TimeSpelling(decimals == 9 ? ColumnType.TIMESTAMP_NS : ColumnType.TIMESTAMP_US, ZoneOffset.UTC);
        Random random = new Random(1);
        for (int jump = 0; jump < 1000; jump++) {
            Instant time = Instant.EPOCH.plus(
                    random.nextLong() >> random.nextInt(40), decimals == 9 ? ChronoUnit.NANOS : ChronoUnit.MICROS);
            for (int step = 0; step < 10; step++) {
                assertThat(spelling.of(time)).isEqualTo(iso.format(time));
                time = time.plusMillis(random.nextInt(-30_000, 30_000));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Australia/Lord_Howe", "Europe/London", "Africa/Monrovia", "+05:45"})
    void aTimeInAZoneIsTheSameInstantOnBothSidesOfEveryClockChange(ZoneId zone) {
        TimeSpelling spelling = new TimeSpelling(ColumnType.TIMESTAMP_NS, zone);
        List<Instant> changes = new ArrayList<>(List.of(Instant.parse("2025-03-10T00:00:00Z")));
        zone.getRules().getTransitions().forEach(change -> changes.add(change.getInstant()));
        for (Instant change : changes) {
            for (Instant time :
                    List.of(change.minusSeconds(61), change.minusNanos(1), change, change.plusSeconds(61))) {
                for (String text : List.of(spelling.of(time), TimeSpelling.shortest(time, zone))) {
                    assertThat(text).matches(".*(Z|[+-]\\d\\d:\\d\\d)");
                    assertThat(OffsetDateTime.parse(text).toInstant()).isEqualTo(time);
                    if (time.isAfter(Instant.parse("1973-01-01T00:00:00Z"))) {
                        assertThat(OffsetDateTime.parse(text))
                                .isEqualTo(time.atZone(zone).toOffsetDateTime());
                    }
                }
            }
        }
    }

    @Test
    void aPriceIsSpelledAsItWasWritten() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            BigDecimal price = BigDecimal.valueOf(
                            random.nextLong() % 1_000_000_000_000_000L >> random.nextInt(50), random.nextInt(11))
                    .stripTrailingZeros();
            String written = price.setScale(Math.max(1, price.scale())).toPlainString();
            assertThat(Spelling.of(Double.parseDouble(written))).isEqualTo(written);
        }
    }

    @ParameterizedTest
    @ValueSource(
            doubles = {0.0, -0.0, 0.1 + 0.2, 9999999.99999999, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE})
    void otherDoublesKeepTheirUsualSpelling(double value) {
        assertThat(Spelling.of(value)).isEqualTo(Double.toString(value));
    }
}
