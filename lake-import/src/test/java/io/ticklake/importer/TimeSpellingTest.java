package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DateOrder;
import io.ticklake.importer.internal.value.LocalTimes;
import io.ticklake.importer.internal.value.TimeText;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeSpellingTest extends ImportTestBase {
    private static final Mapping NEW_YORK =
            Mapping.automatic().zone(ZoneId.of("America/New_York")).symbol("X");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2025-03-14T13:30:00.123456789Z   |             | 2025-03-14T13:30:00.123456789Z
            2025-03-14T19:00:00.5+05:30      |             | 2025-03-14T13:30:00.500000Z
            2025-03-14 14:30:00 +0100        |             | 2025-03-14T13:30:00.000000Z
            2025-03-14 13:30:00 UTC          |             | 2025-03-14T13:30:00.000000Z
            2025-03-14 09:30                 |             | 2025-03-14T13:30:00.000000Z
            2025-03-14D09:30:00.290091000    |             | 2025-03-14T13:30:00.290091000Z
            2025.03.14 09:30:00.513          |             | 2025-03-14T13:30:00.513000Z
            04.03.2025 09:30:00              |             | 2025-03-04T14:30:00.000000Z
            4 Mar 2025 12:30:00 AM           |             | 2025-03-04T05:30:00.000000Z
            3/14/2025 1:30:00 PM             |             | 2025-03-14T17:30:00.000000Z
            20250314 093000065               |             | 2025-03-14T13:30:00.065000Z
            20250314093000                   |             | 2025-03-14T13:30:00.000000Z
            1969-12-31T23:59:59.999999999Z   |             | 1969-12-31T23:59:59.999999999Z
            1741959000                       |             | 2025-03-14T13:30:00.000000Z
            1741959000.123456789             |             | 2025-03-14T13:30:00.123456789Z
            1741959000123                    |             | 2025-03-14T13:30:00.123000Z
            1741959000123456                 |             | 2025-03-14T13:30:00.123456Z
            1741959000123456789              |             | 2025-03-14T13:30:00.123456789Z
            -1500                            | epoch-ms    | 1969-12-31T23:59:58.500000Z
            34200.00426064                   | midnight-s  | 2025-03-14T13:30:00.004260640Z
            34200270                         | midnight-ms | 2025-03-14T13:30:00.270000Z
            093000558343442                  | clock       | 2025-03-14T13:30:00.558343442Z
            09:30:00                         |             | 2025-03-14T13:30:00.000000Z
            03/06/2022 09:30:00              | day-first   | 2022-06-03T13:30:00.000000Z
            03/06/2022 09:30:00              | month-first | 2022-03-06T14:30:00.000000Z
            14-03-25 09h30                   | dd-MM-yy HH'h'mm | 2025-03-14T13:30:00.000000Z
            2025-11-02 02:00:00              |             | 2025-11-02T07:00:00.000000Z
            2025-03-09 03:00:00              |             | 2025-03-09T07:00:00.000000Z
            """)
    void aSpellingGivesItsInstantInTheUnitThatItSpells(String time, String format, String expected) {
        Path file = write("ticks_2025-03-14.csv", "time,price\n" + time + ",1\n");
        assertThat(replay(load(file, format == null ? NEW_YORK : NEW_YORK.timeFormat(format))))
                .containsExactly(expected + ",X,1.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            time,price        | 03/06/2022 09:30:00,1                      | day-first or --date-order month-first
            ts_recv,ts_event  | 2025-03-14T13:30:00Z,2025-03-14T13:30:00Z  | ts_recv or ts_event; choose with --time
            time,price        | 093000558343442,1                          | --time-format
            date,time         | 2025-03-14,14430270                        | --time-format
            date,ms_time      | 2025-03-14,14430270                        | --time-format
            time,price        | 45730.5625,1                               | --time-format
            time,price        | 09:30:00,1                                 | --date
            time,price        | 2025-02-30 09:30:00,1                      | '2025-02-30 09:30:00' is not a time
            time,price        | 2025-03-14T13:30:00.1234567891Z,1          | is not a time
            time,price        | 9999-03-14T13:30:00Z,1                     | 1677 to 2262
            size,price        | 1,1                                        | no time column
            """)
    void whatIsAmbiguousOrWrongIsRefusedWithItsCauseAndLeavesNoTable(String header, String row, String cause) {
        assertThatThrownBy(() -> imported(header + "\n" + row, NEW_YORK))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("in.csv", cause);
        assertThat(lake.tableNames()).isEmpty();
    }

    @Test
    void aDamagedIsoTimeIsReadAsJavaTimeReadsItOrNotAtAll() {
        String good = "2024-02-29T23:59:59.123456Z";
        TimeText text = new TimeText(DateOrder.DAY_FIRST);
        for (int at = 0; at < good.length(); at++) {
            for (char wrong : "0369/:x".toCharArray()) {
                String damaged =
                        new StringBuilder(good).replace(at, at + 1, "" + wrong).toString();
                if (text.read(Cells.of(damaged))) {
                    assertThat(LocalDate.ofEpochDay(text.epochDay).atTime(LocalTime.ofNanoOfDay(text.nanoOfDay)))
                            .isEqualTo(LocalDateTime.parse(damaged.replace("Z", "")));
                }
            }
        }
    }

    @Test
    void aTimeWithoutAZoneIsUtcAndTheResultSaysSo() {
        assertThat(importer()
                        .load(write("a.csv", "ts,symbol\n2025-03-14 13:30:00,X"))
                        .notes())
                .singleElement()
                .asString()
                .contains("UTC", "--zone");
        assertThat(importer()
                        .load(write("b.csv", "ts,symbol\n2025-03-14 13:30:00Z,X"))
                        .notes())
                .isEmpty();
    }

    @Test
    void nanosecondsAreRefusedByATableOfMicrosecondsAndNeverCut() {
        importer().load(write("a.csv", "ts,symbol\n2025-03-14T13:30:00.5Z,X"));
        assertThatThrownBy(() -> importer().load(write("b.csv", "ts,symbol\n2025-03-14T13:30:00.000000001Z,X")))
                .hasMessageContainingAll("line 2", "nanoseconds");
    }

    @Test
    void anEpochOfAnotherSizeThanItsNeighboursIsABadRow() {
        assertThatThrownBy(() -> imported("ts,price\n1741959000123,1\n1741959000124,1\n17419590001,1", NEW_YORK))
                .hasMessageContainingAll("line 4", "17419590001");
    }

    @Test
    void aSpreadsheetsDayNumberIsNamedAsSuch() {
        assertThatThrownBy(() -> imported("ts,symbol\n45730.5417824074,X"))
                .hasMessageContainingAll("line 2", "spreadsheet", "--time-format");
        assertThatThrownBy(() -> imported("Date,Time,symbol\n45730,13:00:10,X"))
                .hasMessageContainingAll("'Date'", "spreadsheet");
    }

    @Test
    void aPatternMayCoverTheDateColumnOrBoth() {
        String text = "Hora;Dia;price\n19:03:31;03/06/2022;1\n";
        for (String format : List.of("dd/MM/yyyy", "dd/MM/yyyy HH:mm:ss")) {
            assertThat(imported(text, NEW_YORK.timeFormat(format)))
                    .containsExactly("2022-06-03T23:03:31.000000Z,X,1.0");
            assertThat(imported(text, NEW_YORK.timeFormat(format).time("dia", "hora")))
                    .containsExactly("2022-06-03T23:03:31.000000Z,X,1.0");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Australia/Lord_Howe", "America/Sao_Paulo", "Pacific/Apia"})
    void localTimesAgreeWithJavaTimeAcrossEveryClockChange(String name) {
        ZoneId zone = ZoneId.of(name);
        LocalTimes times = new LocalTimes(zone.getRules());
        for (LocalDateTime time = LocalDateTime.of(2011, 1, 1, 0, 0);
                time.getYear() < 2013;
                time = time.plusMinutes(29)) {
            List<ZoneOffset> valid = zone.getRules().getValidOffsets(time);
            assertThat(times.changeAt(time.toEpochSecond(ZoneOffset.UTC)) == null)
                    .isEqualTo(valid.size() == 1);
            if (valid.size() == 1) {
                assertThat(times.offsetSeconds()).isEqualTo(valid.get(0).getTotalSeconds());
            }
        }
    }
}
