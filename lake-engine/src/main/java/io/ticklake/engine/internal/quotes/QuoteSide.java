package io.ticklake.engine.internal.quotes;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.error.InvalidInputException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a bid or of an ask: its price, and its size if there is one. */
public record QuoteSide(String price, @Nullable String size) {
    private static final List<String> SIZE_WORDS = List.of("size", "sz", "qty", "quantity", "amount", "volume");

    /** With the size whose name goes with the price's, as {@code bid_size} does with {@code bid} and {@code bid_price}. */
    public static QuoteSide ofPrice(Schema schema, String price) {
        String spelled = schema.column(price).name();
        String stem = simplified(spelled);
        // A plain size beside a plain price belongs to no side.
        List<String> sizes = SIZE_WORDS.stream()
                .filter(word -> !stem.equals("price"))
                .map(word -> stem.contains("price") || stem.contains("px")
                        ? stem.replaceFirst("price|px", word)
                        : stem + word)
                .toList();
        String size = numbers(schema)
                .filter(name -> sizes.contains(simplified(name)))
                .findFirst()
                .orElse(null);
        return new QuoteSide(spelled, size);
    }

    /** The side whose price has one of the usual names for a {@code bid} or an {@code ask}. */
    static QuoteSide find(Schema schema, String side) {
        return named(schema, side)
                .orElseThrow(() -> new InvalidInputException(
                        "It is not clear which of " + String.join(", ", schema.names()) + " is the " + side
                                + "; name it with with(\"" + side + "\", COLUMN) or --with " + side + "=COLUMN"));
    }

    /** As {@link #find}, but empty unless one column clearly is that side. */
    public static Optional<QuoteSide> named(Schema schema, String side) {
        List<String> prices = numbers(schema)
                .filter(name -> simplified(name).matches("(best)?" + side + "(price|px)?(00|1)?"))
                .toList();
        return prices.stream()
                .filter(name -> prices.size() == 1 || side.equalsIgnoreCase(name))
                .findFirst()
                .map(price -> ofPrice(schema, price));
    }

    /** Whether some column is named like a bid. */
    public static boolean anyIn(Schema schema) {
        return numbers(schema).anyMatch(name -> simplified(name).contains("bid"));
    }

    public List<String> columns() {
        return size == null ? List.of(price) : List.of(price, size);
    }

    private static Stream<String> numbers(Schema schema) {
        return schema.columns().stream()
                .filter(column -> column.type().isNumeric())
                .map(Column::name);
    }

    private static String simplified(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }
}
