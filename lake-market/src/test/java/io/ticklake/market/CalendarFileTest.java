package io.ticklake.market;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.TradingCalendar;
import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarFileTest {
    private static final String HEAD = "session = Asia/Tokyo@07:00\nyears = 2025\n";
    private static final String TOKYO = HEAD + "Mon-Fri = 09:00-11:30 12:30-15:30\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3rd Mon Jan, Feb                    | 01-20 02-17
            last monday May                     | 05-26
            5th Fri before 2025-06-01           | 01-31 05-30
            Fri Nov 23-29                       | 11-28
            Easter-2 Easter Easter+50           | 04-18 04-20 06-09
            Sat-Mon 2025-03-05..2025-03-11      | 03-08 03-09 03-10
            December 25, 2025-01-09 from 2025   | 01-09 12-25
            from 2025-12-30                     | 12-30 12-31
            """)
    void daysFitOneTermOfEachKind(String days, String dates) {
        TradingCalendar calendar = Calendars.parse("mine", HEAD + days + " = all day");

        assertThat(calendar.tradingDates(
                        calendar.firstDate(), calendar.lastDate().plusDays(1)))
                .containsExactlyElementsOf(Stream.of(dates.split(" "))
                        .map(date -> LocalDate.parse("2025-" + date))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            closed                      | ''
            closes 11:00                | 10 09:00, 10 11:00
            closes 12:30                | 10 09:00, 10 12:30
            closes 16:00                | 10 09:00, 10 11:30, 10 12:30, 10 16:00
            opens 13:00                 | 10 13:00, 10 15:30
            8:45 - 15:45, 17:00-06:00   | 10 08:45, 10 15:45, 10 17:00, 11 06:00
            all day                     | 10 07:00, 11 07:00
            """)
    void aLaterLineChangesAnEarlierOne(String change, String edges) {
        assertThat(edgesOn("2025-03-10", Calendars.parse("mine", TOKYO + "Mar 10 = " + change)))
                .isEqualTo(edges);
    }

    @Test
    void aBaseKeepsItsHolidaysUnderOtherHours() {
        TradingCalendar extended = Calendars.parse("extended", """
                base = XNYS
                Mon-Sun = opens 04:00
                Mon-Sun = closes 20:00
                """);

        assertThat(Stream.of("2025-07-02", "2025-07-04", "2025-07-05").map(date -> edgesOn(date, extended)))
                .containsExactly("02 04:00, 02 20:00", "", "");
    }

    @Test
    void aFileIsReadAsEditorsSaveIt() throws IOException {
        Path windows = Files.writeString(
                folder.resolve("a.txt"),
                "\uFEFF" + TOKYO.replace(" = ", "\t=\u00a0").replace("\n", "  # note\r\n\r\n"));
        Path latin = Files.writeString(folder.resolve("b.txt"), "# B\u00f6rse\n" + TOKYO.strip(), ISO_8859_1);
        Path wide = Files.writeString(folder.resolve("c.txt"), TOKYO, UTF_16);

        assertThat(Stream.of(windows, latin).map(file -> edgesOn("2025-03-10", Calendars.read(file))))
                .containsOnly("10 09:00, 10 11:30, 10 12:30, 10 15:30");
        assertThatThrownBy(() -> Calendars.read(wide)).hasMessageContainingAll("c.txt", "UTF-8");
        assertThatThrownBy(() -> Calendars.read(folder.resolve("none"))).isInstanceOf(InvalidInputException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            date,open,close                     | one =
            Mo-Fr = closed                      | 'Mo-Fr' names no days
            Feb 30 = closed                     | FEBRUARY
            2025-02-30 = closed                 | 2025-02-30
            2025-03-02..2025-03-01 = closed     | ends before it starts
            3rd Jan = closed                    | counts a weekday
            Dec 25 = holiday                    | 'holiday' are not hours
            Dec 24 = closes 25:00               | 25:00
            Dec 24 = 13:00-15:00 09:00-12:00    | must follow
            Dec 24 = 22:00-08:00                | past the end of the session
            years = 2026-2025                   | are not years
            session = Tokyo                     | is not a session
            base = XNYS                         | before all other lines
            """, quoteCharacter = '"')
    void aWrongLineIsNamed(String line, String cause) {
        assertThatThrownBy(() -> Calendars.parse("mine", TOKYO + line))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("Line 4 of the calendar mine", cause);
    }

    @ParameterizedTest
    @CsvSource({"closes 8:00", "opens 16:00"})
    void aChangeMayNotCloseADayUnawares(String change) {
        TradingCalendar calendar = Calendars.parse("mine", TOKYO + "Mar 10 = " + change);

        assertThatThrownBy(() -> calendar.hoursOn(LocalDate.parse("2025-03-10")))
                .hasMessageContainingAll("Line 4", "use the 24-hour clock");
    }

    @Test
    void nothingIsAssumed() {
        for (String start : new String[] {"session", "years", "Mon-Fri"}) {
            assertThatThrownBy(() -> Calendars.parse("mine", TOKYO.replace(start, "#")))
                    .hasMessageContaining("lacks a line such as '" + start);
        }
    }

    /** The day of the month and the local time of each open and close. */
    private static String edgesOn(String date, TradingCalendar calendar) {
        ZoneId zone = calendar.session().zone();
        return calendar.hoursOn(LocalDate.parse(date)).stream()
                .flatMap(hours -> Stream.of(hours.open(), hours.close()))
                .map(time -> LocalDateTime.ofInstant(time, zone)
                        .format(DateTimeFormatter.ofPattern("dd HH:mm", Locale.ROOT)))
                .collect(Collectors.joining(", "));
    }
}
