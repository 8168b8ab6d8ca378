package io.ticklake.engine.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.filter.Predicate;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A predicate in the filter language, for people to read. A long list is cut short, and a hash tells it from others. */
public final class PredicateText {
    private static final int MAX_RANGES = 8;

    private PredicateText() {}

    public static String of(Predicate predicate) {
        if (predicate instanceof Predicate.Leaf leaf) {
            return ofLeaf(leaf);
        }
        Predicate.Junction junction = (Predicate.Junction) predicate;
        if (junction.terms().isEmpty()) {
            return junction.conjunction() ? "TRUE" : "FALSE";
        }
        return junction.terms().stream()
                .map(term -> junction.conjunction() && of(term).contains(" OR ") ? "(" + of(term) + ")" : of(term))
                .collect(Collectors.joining(junction.conjunction() ? " AND " : " OR "));
    }

    private static String ofLeaf(Predicate.Leaf leaf) {
        List<Key> edges = leaf.keys().edges();
        List<String> ranges = new ArrayList<>();
        for (int i = leaf.keys().startsInside() ? -1 : 0; i < edges.size(); i += 2) {
            if (ranges.size() == MAX_RANGES) {
                ranges.add("... " + (edges.size() - i + 1) / 2 + " more, #" + Integer.toHexString(edges.hashCode()));
                break;
            }
            ranges.add(ofRange(
                    leaf.column(), i < 0 ? null : edges.get(i), i + 1 < edges.size() ? edges.get(i + 1) : null));
        }
        if (leaf.matchesNull()) {
            ranges.add(leaf.column().name() + " IS NULL");
        }
        return ranges.isEmpty() ? "FALSE" : String.join(" OR ", ranges);
    }

    /** The keys from the first up to, but not at, the end. */
    private static String ofRange(Column column, @Nullable Key first, @Nullable Key end) {
        if (first != null && end != null && end.equals(first.successor())) {
            return column.name() + " = " + value(column.type(), first);
        }
        List<String> bounds = new ArrayList<>();
        if (first != null) {
            bounds.add(bound(column, first, " >= ", " > "));
        }
        if (end != null) {
            bounds.add(bound(column, end, " < ", " <= "));
        }
        return bounds.isEmpty() ? column.name() + " IS NOT NULL" : String.join(" AND ", bounds);
    }

    /** An edge is often the successor of what the user wrote, which then reads better. */
    private static String bound(Column column, Key edge, String atEdge, String atKeyBefore) {
        String value = value(column.type(), edge);
        String before = value;
        if (edge instanceof Key.Fixed) {
            before = value(column.type(), Key.of(edge.asLong() - 1));
        } else if (edge.asBytes().length > 0
                && edge.asBytes()[edge.asBytes().length - 1] == 0
                && !column.type().isNumeric()) {
            before = value(column.type(), Key.of(Arrays.copyOf(edge.asBytes(), edge.asBytes().length - 1)));
        }
        return column.name() + (before.length() < value.length() ? atKeyBefore + before : atEdge + value);
    }

    private static String value(ColumnType type, Key key) {
        return switch (type.kind()) {
            case BOOLEAN -> key.asLong() == 0 ? "FALSE" : "TRUE";
            case INT8, INT16, INT32, INT64 -> Long.toString(key.asLong());
            case FLOAT, DOUBLE -> Double.toString(key.asDouble());
            case DECIMAL ->
                new BigDecimal(
                                key instanceof Key.Fixed
                                        ? BigInteger.valueOf(key.asLong())
                                        : WideDecimals.decode(key.asBytes(), 0),
                                type.scale())
                        .toPlainString();
            case STRING -> "'" + new String(key.asBytes(), UTF_8).replace("'", "''") + "'";
            case BINARY -> "X'" + HexFormat.of().formatHex(key.asBytes()) + "'";
            case DATE ->
                "'" + LocalDate.ofEpochDay(Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, key.asLong())))
                        + "'";
            case TIMESTAMP_US, TIMESTAMP_NS -> "'" + Times.toInstant(key.asLong(), type) + "'";
        };
    }
}
