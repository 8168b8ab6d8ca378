package io.ticklake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest {
    @ParameterizedTest
    @CsvSource({
        "America/New_York,       2025-03-09, 2025-03-09T05:00:00Z, 23",
        "America/New_York,       2025-11-02, 2025-11-02T04:00:00Z, 25",
        "America/Chicago@17:00,  2025-03-09, 2025-03-08T23:00:00Z, 23",
        "America/Chicago@17:00,  2025-03-10, 2025-03-09T22:00:00Z, 24",
        "America/Chicago@17:00,  2025-11-02, 2025-11-01T22:00:00Z, 25",
        "America/New_York@02:30, 2025-03-09, 2025-03-09T07:30:00Z, 23",
        "America/New_York@01:30, 2025-11-02, 2025-11-02T05:30:00Z, 25",
        "America/Sao_Paulo,      2018-11-04, 2018-11-04T03:00:00Z, 23",
        "UTC@11:59,              2025-01-02, 2025-01-02T11:59:00Z, 24",
        "UTC@12:00,              2025-01-02, 2025-01-01T12:00:00Z, 24",
        "Pacific/Apia,           2011-12-30, 2011-12-30T10:00:00Z, 0"
    })
    void startsAndLastsAsTheClocksSay(String text, LocalDate date, Instant start, long hours) {
        Session session = Session.of(text);
        assertThat(session.start(date)).isEqualTo(start);
        assertThat(Duration.between(start, session.start(date.plusDays(1)))).hasHours(hours);
        assertThat(session).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "America/New_York",
                "America/Sao_Paulo",
                "Australia/Lord_Howe",
                "Pacific/Apia",
                "America/St_Johns",
                "Europe/London"
            })
    void sessionsTileTimeAroundEveryClockChange(String name) {
        ZoneId zone = ZoneId.of(name);
        Instant change = Instant.parse("2005-01-01T00:00:00Z");
        for (int i = 0; i < 16; i++) {
            change = zone.getRules().nextTransition(change).getInstant();
            for (String roll : List.of("00:00", "01:30", "02:00", "02:15", "17:00", "23:30")) {
                Session session = Session.of(name + "@" + roll);
                LocalDate previous = LocalDate.MIN;
                for (int quarter = -110; quarter < 110; quarter++) {
                    Instant time = change.plusSeconds(quarter * 900L).minusNanos(quarter & 1);
                    LocalDate date = session.dateOf(time);
                    assertThat(!date.isBefore(previous)
                                    && !time.isBefore(session.start(date))
                                    && time.isBefore(session.start(date.plusDays(1))))
                            .as("%s is on %s in %s", time, date, session)
                            .isTrue();
                    previous = date;
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "New York", "UTC@", "UTC@25:00", "UTC@5pm", "UTC@17:00:30"})
    void refusesWhatIsNoSession(String text) {
        assertThatThrownBy(() -> Session.of(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("session");
    }
}
