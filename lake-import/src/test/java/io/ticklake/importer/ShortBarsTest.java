package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Session;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Bars that do not last their usual length. None may end before its last tick. */
class ShortBarsTest extends ImportTestBase {
    private static final String NEW_YORK = "America/New_York";
    private static final Mapping LOCAL = Mapping.automatic().set("zone", NEW_YORK);

    @Test
    void aSessionsRollCutsNoBarSinceTradingMayGoOnThroughIt() {
        importer()
                .mapping(LOCAL)
                .session(Session.of(NEW_YORK + "@16:00"))
                .load(bars("2024-01-02", "13:30", "14:30", "15:30"));

        assertThat(spans()).containsExactly("13:30-14:30", "14:30-15:30", "15:30-16:30");
    }

    @Test
    void theCloseCutsTheLastBarInWinterAndInSummer() {
        importer().mapping(LOCAL.set("bars-cut-at", "16:00@" + NEW_YORK)).load(bars("2024-01-02", "14:30", "15:30"));
        importer().load(bars("2024-07-02", "14:30", "15:30"));

        assertThat(spans()).containsExactly("14:30-15:30", "15:30-16:00", "14:30-15:30", "15:30-16:00");
    }

    @Test
    void aShortFirstBarEndsAtItsCutOnLaterNightsToo() {
        importer()
                .mapping(LOCAL.set("bars", "1h").set("bars-cut-at", "10:00,16:00@" + NEW_YORK))
                .load(bars("2024-01-02", "09:30", "10:00", "11:00"));
        importer().load(bars("2024-01-03", "09:30", "10:00", "11:00", "12:00"));

        assertThat(spans().subList(2, 6)).containsExactly("11:00-12:00", "09:30-10:00", "10:00-11:00", "11:00-12:00");
        assertThat(spans()).startsWith("09:30-10:00");
    }

    @Test
    void aBarThatIsStampedAtItsEndKeepsThatEnd() {
        importer()
                .mapping(LOCAL.set("bars", "1h").set("stamped", "end").set("bars-cut-at", "09:15,09:30@" + NEW_YORK))
                .load(bars("2024-01-02", "10:00", "11:00"));

        assertThat(spans()).containsExactly("09:30-10:00", "10:00-11:00");
    }

    @Test
    void cutsNeedTheirZoneAndHoldOnlyForTheirOwnLength() {
        assertThatThrownBy(() -> LOCAL.set("bars-cut-at", "16:00")).hasMessageContaining("with their zone");
        importer()
                .mapping(LOCAL.set("bars", "1h").set("bars-cut-at", "10:00@" + NEW_YORK))
                .load(bars("2024-01-02", "09:30"));
        Path longer = bars("2024-01-03", "09:30");

        for (String length : List.of("4h", "1d")) {
            assertThatThrownBy(
                            () -> importer().mapping(LOCAL.set("bars", length)).load(longer))
                    .hasMessageContaining("--bars-cut-at none");
        }
        importer().mapping(LOCAL.set("bars", "4h").set("bars-cut-at", "none")).load(longer);
        assertThat(spans()).containsExactly("09:30-10:00", "09:30-13:30");
    }

    @Test
    void aBarInWhichClocksGoBackIsNotEndedEarlyForWantOfTheNext() {
        importer().mapping(LOCAL.set("bars", "4h")).load(bars("2025-11-02", "00:00"));

        assertThat(spans()).containsExactly("00:00-04:00");
    }

    private Path bars(String date, String... times) {
        return write(
                date + ".csv",
                Stream.of(times)
                        .map(time -> date + " " + time + ",A,1,2,0,1\n")
                        .collect(Collectors.joining("", "time,symbol,open,high,low,close\n", "")));
    }

    private List<String> spans() {
        return replay(lake.table("ticks")).stream()
                .map(row -> row.split(",", -1))
                .map(cells -> clock(cells[0]) + "-" + clock(cells[2]))
                .toList();
    }

    private static LocalTime clock(String instant) {
        return LocalTime.ofInstant(Instant.parse(instant), ZoneId.of(NEW_YORK));
    }
}
