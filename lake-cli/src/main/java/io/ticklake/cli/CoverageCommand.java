package io.ticklake.cli;

import static java.util.Objects.requireNonNull;

import io.ticklake.Coverage;
import io.ticklake.TickSource;
import io.ticklake.cli.picture.CoverageMap;
import io.ticklake.cli.picture.Picture;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "coverage",
        description = "List rows, first and last time and gaps by series and date; a missing day has 0 rows.")
final class CoverageCommand extends ListingCommand {
    private static final List<String> DAY_COLUMNS =
            List.of("date", "rows", "first", "last", "longestGapSeconds", "longestGapStart", "longGaps");

    @Option(
            names = "--gap",
            paramLabel = "DURATION",
            description = "Count the gaps that are longer than this; 5m by default.")
    Duration gap = Duration.ofMinutes(5);

    @Override
    boolean followsCalendar() {
        return true;
    }

    @Override
    long draw(TickSource rows, Path file) {
        if (limit != null) {
            throw new UsageException(
                    "A picture shows all series and dates; choose some with --symbols, --from and --to, not --limit");
        }
        Picture.requireFonts();
        Coverage coverage = coverageOf(rows);
        CoverageMap.of(ref.name(), coverage).writeTo(file);
        console()
                .tell("Drew the coverage to " + file
                        + (calendar.chosen == null ? "; without --calendar, a holiday shows as missing" : ""));
        return coverage.days().size();
    }

    @Override
    Listing list(TickSource rows) {
        Coverage coverage = coverageOf(rows);
        List<String> seriesColumns = SeriesList.names(rows);
        // Symbols and venues may hold slashes, so the name of a series cannot be split into its values.
        Map<String, List<@Nullable Object>> values = seriesColumns.size() == 1 ? Map.of() : SeriesList.readByName(rows);
        List<List<@Nullable Object>> lines = new ArrayList<>();
        daysBySeries(coverage).forEach((name, days) -> {
            for (List<@Nullable Object> day : days.values()) {
                List<@Nullable Object> line =
                        new ArrayList<>(values.getOrDefault(name, Collections.singletonList(name)));
                line.addAll(day);
                lines.add(line);
            }
        });
        return new Listing(
                Stream.concat(seriesColumns.stream(), DAY_COLUMNS.stream()).toList(), lines);
    }

    private Coverage coverageOf(TickSource rows) {
        return calendar.chosen == null ? rows.coverage(gap) : rows.coverage(gap, calendar.chosen);
    }

    /** The {@link #DAY_COLUMNS} for each series' name and date, missing days included. */
    private static Map<String, Map<LocalDate, List<@Nullable Object>>> daysBySeries(Coverage coverage) {
        Map<String, Map<LocalDate, List<@Nullable Object>>> days = new LinkedHashMap<>();
        for (Coverage.Day day : coverage.days()) {
            days.computeIfAbsent(day.symbol(), name -> new TreeMap<>())
                    .put(
                            day.date(),
                            Arrays.asList(
                                    day.date(),
                                    day.rows(),
                                    day.first(),
                                    day.last(),
                                    day.longestGap().toNanos() / 1e9,
                                    day.longestGapStart(),
                                    day.longGaps()));
        }
        coverage.missingDates()
                .forEach((name, dates) -> dates.forEach(date -> requireNonNull(days.get(name))
                        .put(date, Arrays.asList(date, 0L, null, null, null, null, null))));
        return days;
    }
}
