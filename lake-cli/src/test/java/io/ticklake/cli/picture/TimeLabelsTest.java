package io.ticklake.cli.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeLabelsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2025-03-10T09:30 | PT1M  | 1   | 0=09:30
            2025-03-10T09:30 | PT1M  | 120 | 0=09:30, 10=09:40, 20=09:50, 30=10:00
            2025-03-10T09:30 | PT1S  | 120 | 0=09:30:00, 10=09:30:10
            2025-03-10T22:00 | PT5M  | 120 | 0=22:00, 12=23:00, 24=11 Mar, 36=01:00
            2025-03-05T00:00 | PT24H | 60  | 0=5 Mar, 5=10 Mar, 12=17 Mar
            2024-11-01T00:00 | PT24H | 300 | 0=Nov, 30=Dec, 61=2025, 92=Feb
            """)
    void marksRoundTimesAndNamesTheLargerUnit(LocalDateTime start, Duration step, int count, String first) {
        List<LocalDateTime> slots = IntStream.range(0, count)
                .mapToObj(slot -> start.plus(step.multipliedBy(slot)))
                .toList();

        assertThat(TimeLabels.of(slots, Math.max(20, count), step.toDays() > 0).stream()
                        .map(label -> label.getNumber() + "=" + label.getText())
                        .collect(Collectors.joining(", ")))
                .startsWith(first);
    }
}
