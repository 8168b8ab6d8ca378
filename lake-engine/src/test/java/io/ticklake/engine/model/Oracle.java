package io.ticklake.engine.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.TableSpec;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table as a plain list of rows, filtered and sorted naively. Each row ends with its trading date. */
public final class Oracle {
    private final TableSpec spec;
    private final List<String> names;
    private final List<List<Object>> rows = new ArrayList<>();

    public Oracle(TableSpec spec) {
        this.spec = spec;
        this.names =
                Stream.concat(spec.schema().names().stream(), Stream.of("date")).toList();
    }

    public void append(List<List<Object>> added) {
        for (List<Object> row : added) {
            List<Object> dated = new ArrayList<>(row);
            dated.add(tradingDate((Instant) row.get(names.indexOf(spec.timeColumn()))));
            rows.add(dated);
        }
    }

    public List<String> names() {
        return names;
    }

    /** All rows in order of arrival. */
    public List<List<Object>> rows() {
        return rows;
    }

    /** The rows for which the condition is true, in replay order. */
    public List<List<Object>> replay(Function<List<Object>, Boolean> condition, List<String> columns) {
        Comparator<List<Object>> order = Stream.of(spec.timeColumn(), spec.sequenceColumn(), spec.symbolColumn())
                .filter(Objects::nonNull)
                .map(names::indexOf)
                .map(key -> Comparator.<List<Object>, Object>comparing(row -> row.get(key), Oracle::compare))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
        return rows.stream()
                .filter(row -> Boolean.TRUE.equals(condition.apply(row)))
                .sorted(order)
                .map(row -> columns.stream()
                        .map(name -> row.get(names.indexOf(name)))
                        .toList())
                .toList();
    }

    public List<List<Object>> replay() {
        return replay(row -> true, spec.schema().names());
    }

    /** SQL's order on two values of one column. */
    @SuppressWarnings("unchecked")
    public static int compare(Object left, Object right) {
        if (left instanceof Double || left instanceof Float) {
            return Double.compare(((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
        } else if (left instanceof String text) {
            return Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8));
        } else if (left instanceof ByteBuffer bytes) {
            return Arrays.compareUnsigned(bytes.array(), ((ByteBuffer) right).array());
        }
        return ((Comparable<Object>) left).compareTo(right);
    }

    private LocalDate tradingDate(Instant time) {
        LocalDateTime local = LocalDateTime.ofInstant(time, spec.session().zone());
        LocalDate opened = local.toLocalTime().isBefore(spec.session().roll())
                ? local.toLocalDate().minusDays(1)
                : local.toLocalDate();
        return spec.session().roll().getHour() >= 12 ? opened.plusDays(1) : opened;
    }
}
