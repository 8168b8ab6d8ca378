package io.ticklake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The series of a source, as their values. */
final class SeriesList {
    private SeriesList() {}

    /** A list's names for the columns of a series: {@code symbol}, whatever the source calls it, and any further ones. */
    static List<String> names(TickSource rows) {
        return Stream.concat(Stream.of("symbol"), further(rows).stream()).toList();
    }

    /** The values of each series that has a row, in the order of series. */
    static List<List<@Nullable Object>> read(TickSource rows) {
        TickSource lastRows = rows.lastBefore(Instant.MAX);
        List<String> columns = new ArrayList<>(further(rows));
        columns.add(0, requireNonNull(BulkAccess.assumedFacts(rows).symbolColumn()));
        List<List<@Nullable Object>> series = new ArrayList<>();
        try (BulkAccess.Batches batches = BulkAccess.read(lastRows.select(columns))) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    List<@Nullable Object> values = new ArrayList<>();
                    for (String column : columns) {
                        values.add(Values.get(batch.vector(column), row));
                    }
                    series.add(values);
                }
            }
        }
        series.sort(SeriesList::compare);
        return series;
    }

    /** As {@link #read}, by the name that a {@link io.ticklake.Coverage} has for each, such as {@code BAGO/IEX}. */
    static Map<String, List<@Nullable Object>> readByName(TickSource rows) {
        Map<String, List<@Nullable Object>> named = new HashMap<>();
        for (List<@Nullable Object> values : read(rows)) {
            String name =
                    values.stream().map(value -> Objects.toString(value, "")).collect(Collectors.joining("/"));
            if (named.put(name, values) != null) {
                throw new InvalidInputException("Two series are both spelled '" + name
                        + "'; tell them apart with --with, or choose one with --where");
            }
        }
        return named;
    }

    private static List<String> further(TickSource rows) {
        return BulkAccess.assumedFacts(rows).meanings().series();
    }

    private static int compare(List<@Nullable Object> one, List<@Nullable Object> other) {
        int order = 0;
        for (int column = 0; order == 0 && column < one.size(); column++) {
            order = compareValues(one.get(column), other.get(column));
        }
        return order;
    }

    /** Nulls come first, and text goes by its UTF-8 bytes. */
    private static int compareValues(@Nullable Object one, @Nullable Object other) {
        if (one == null || other == null) {
            return Boolean.compare(one != null, other != null);
        } else if (one instanceof Number number) {
            return Long.compare(number.longValue(), ((Number) other).longValue());
        }
        return Arrays.compareUnsigned(
                one.toString().getBytes(UTF_8), other.toString().getBytes(UTF_8));
    }
}
