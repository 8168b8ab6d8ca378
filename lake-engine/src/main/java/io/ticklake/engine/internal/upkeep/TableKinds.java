package io.ticklake.engine.internal.upkeep;

import io.ticklake.TableSpec;
import io.ticklake.TableStatus.Kind;
import io.ticklake.txlog.internal.LogState;
import java.util.List;
import java.util.regex.Pattern;

/** Tells what a table holds. Reference data are ordinary tables, which their readers too know only by their columns. */
final class TableKinds {
    private static final Pattern PRICE_NAME =
            Pattern.compile("(?i:.*price.*)|(?i:bid|ask|mid|last|close|px)([^a-z].*)?");
    private static final List<String> ACTION_AND_UNIVERSE_COLUMNS =
            List.of("split", "dividend", "new_symbol", "member");
    private static final String ROLL_COLUMN = "contract";

    private TableKinds() {}

    static Kind of(LogState state) {
        if (!state.hasSpec()) {
            return Kind.FOREIGN;
        }
        TableSpec spec = state.spec();
        if (spec.holdsBars() || spec.bookEvents() != null) {
            return Kind.PRICES;
        } else if (ACTION_AND_UNIVERSE_COLUMNS.stream().anyMatch(name -> has(spec, name))) {
            return Kind.REFERENCE;
        } else if (hasPrice(spec)) {
            // Before rolls, since the ticks of a continuous future name their contract too.
            return Kind.PRICES;
        }
        return has(spec, ROLL_COLUMN) ? Kind.REFERENCE : Kind.OTHER;
    }

    private static boolean hasPrice(TableSpec spec) {
        return spec.priceColumn() != null
                || spec.schema().columns().stream()
                        .anyMatch(column -> column.type().isNumeric()
                                && PRICE_NAME.matcher(column.name()).matches());
    }

    private static boolean has(TableSpec spec, String column) {
        return spec.schema().find(column).isPresent();
    }
}
