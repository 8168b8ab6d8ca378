package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ticklake.Session;
import io.ticklake.TradingCalendar;
import io.ticklake.TradingCalendar.Interval;
import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The built-in calendars against those of exchange_calendars and LEAN, and on days that are known by heart. */
class BuiltInCalendarsTest {
    private static final LocalDate END = LocalDate.parse("2027-01-01");
    private static final DateTimeFormatter LEAN_DATE = DateTimeFormatter.ofPattern("M/d/yyyy", Locale.ROOT);

    @ParameterizedTest
    @ValueSource(strings = {"XNYS", "XLON", "XHKG"})
    void equalExchangeCalendarsOnEveryDay(String name) throws IOException {
        List<String> expected = Files.readAllLines(reference("calendars/" + name + ".csv")).stream()
                .skip(1)
                .map(line -> line.replace(",,", "").replace(' ', 'T').replace("+00:00", "Z"))
                .toList();
        TradingCalendar calendar = Calendars.named(name);

        assertThat(calendar.tradingDates(LocalDate.parse("2000-01-01"), END).stream()
                        .map(date -> date + "," + spelled(calendar.hoursOn(date), ","))
                        .toList())
                .isEqualTo(expected);
    }

    /** LEAN lists a contract's days beside those of its exchange. Where the two calendars differ, LEAN lacks an early close. */
    @Test
    void cmeAgreesWithLean() throws IOException {
        JsonNode entries = new ObjectMapper()
                .readTree(reference("lean/market-hours-database.json").toFile())
                .get("entries");
        JsonNode es = entries.get("Future-cme-ES");
        List<String> holidays = new ArrayList<>();
        Stream.of(es, entries.get("Future-cme-[*]"))
                .forEach(entry -> entry.get("holidays").forEach(date -> holidays.add(date.asText())));
        ZoneId zone = ZoneId.of(es.get("exchangeTimeZone").asText());
        LocalTime open = LocalTime.parse(es.at("/sunday/0/start").asText());
        String usualClose = es.at("/friday/1/end").asText();
        TradingCalendar cme = Calendars.named("CME");
        Map<String, String> ownCloses = new TreeMap<>();

        cme.firstDate().datesUntil(END).forEach(date -> {
            String key = LEAN_DATE.format(date);
            // A late open after the usual close is its other way to write a holiday.
            String close = es.get("earlyCloses").path(key).asText(usualClose);
            boolean closed = date.getDayOfWeek().getValue() > 5
                    || (close.equals(usualClose)
                            && (holidays.contains(key) || es.get("lateOpens").has(key)));
            List<Interval> expected = closed
                    ? List.of()
                    : List.of(new Interval(
                            date.minusDays(1).atTime(open).atZone(zone).toInstant(),
                            date.atTime(LocalTime.parse(close)).atZone(zone).toInstant()));
            if (!cme.hoursOn(date).equals(expected)) {
                ownCloses.put(
                        date.toString(),
                        LocalTime.ofInstant(cme.hoursOn(date).get(0).close(), zone)
                                .toString());
            }
        });

        assertThat(ownCloses)
                .isEqualTo(Map.of(
                        "2012-10-29", "09:15",
                        "2012-10-30", "09:15",
                        "2018-12-05", "09:30",
                        "2023-07-03", "13:15",
                        "2024-07-03", "13:15",
                        "2024-11-29", "13:15",
                        "2025-01-09", "09:30"));
    }

    @ParameterizedTest
    @CsvSource({
        "XNYS, 2025-03-07, 2025-03-07T14:30:00Z 2025-03-07T21:00:00Z",
        "xnys, 2025-03-10, 2025-03-10T13:30:00Z 2025-03-10T20:00:00Z",
        "XNYS, 2027-03-26, ''",
        "XNYS, 2027-12-24, ''",
        "XNYS, 2027-12-31, 2027-12-31T14:30:00Z 2027-12-31T21:00:00Z",
        "XNYS, 2028-07-03, 2028-07-03T13:30:00Z 2028-07-03T17:00:00Z",
        "XNYS, 2038-04-23, ''",
        "XNYS, 2049-04-16, ''",
        "XLON, 2027-12-28, ''",
        "XLON, 2028-12-22, 2028-12-22T08:00:00Z 2028-12-22T12:30:00Z",
        "XHKG, 2027-02-04, 2027-02-04T01:30:00Z 2027-02-04T04:00:00Z 2027-02-04T05:00:00Z 2027-02-04T08:00:00Z",
        "XHKG, 2027-02-05, 2027-02-05T01:30:00Z 2027-02-05T04:00:00Z",
        "XHKG, 2027-02-09, ''",
        "CME,  2025-03-10, 2025-03-09T22:00:00Z 2025-03-10T21:00:00Z",
        "CME,  2027-06-18, 2027-06-17T22:00:00Z 2027-06-18T17:00:00Z",
        "24/5, 2025-12-25, 2025-12-25T00:00:00Z 2025-12-26T00:00:00Z",
        "24/5, 2025-12-27, ''",
        "24/7, 2025-12-28, 2025-12-28T00:00:00Z 2025-12-29T00:00:00Z"
    })
    void haveTheirHours(String name, LocalDate date, String edges) {
        assertThat(spelled(Calendars.named(name).hoursOn(date), " ")).isEqualTo(edges);
    }

    @Test
    void roundTheClockCalendarsTakeTheirDaysFromTheTable() {
        Session currencies = Session.of("America/New_York@17:00");

        assertThat(Calendars.named("24/5").forSession(currencies).hoursOn(LocalDate.parse("2025-03-10")))
                .containsExactly(
                        new Interval(Instant.parse("2025-03-09T21:00:00Z"), Instant.parse("2025-03-10T21:00:00Z")));
        assertThat(Calendars.named("XLON").forSession(currencies).session()).isEqualTo(Session.of("Europe/London"));
    }

    @Test
    void refuseOtherYearsAndNames() {
        for (String name : Calendars.names()) {
            TradingCalendar calendar = Calendars.named(name);
            for (LocalDate date : List.of(
                    calendar.firstDate().minusDays(1), calendar.lastDate().plusDays(1))) {
                assertThatThrownBy(() -> calendar.hoursOn(date))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContainingAll(name, "knows the years", date.toString());
            }
        }
        assertThatThrownBy(() -> Calendars.named("NYSE")).hasMessageContaining("XNYS, XLON");
    }

    private static String spelled(List<Interval> hours, String separator) {
        return hours.stream()
                .map(interval -> interval.open() + separator + interval.close())
                .collect(Collectors.joining(separator));
    }

    private static Path reference(String name) {
        String root = System.getProperty("ticklake.referenceData", "");
        assumeFalse(root.isEmpty(), "ticklake.referenceData is not set");
        return Path.of(root, "reference", name);
    }
}
