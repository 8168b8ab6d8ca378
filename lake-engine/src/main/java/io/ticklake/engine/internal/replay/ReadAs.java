package io.ticklake.engine.internal.replay;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Vector;
import java.util.LinkedHashSet;
import java.util.Set;

/** The types in which a cursor gives a column's values. */
enum ReadAs {
    DOUBLE,
    LONG,
    STRING,
    OBJECT;

    /**
     * A view of the column for each input of a merge.
     *
     * @param method the cursor's method that was called, for the message
     * @throws InvalidInputException if no input has the column, or one has it in a type that cannot be read so
     */
    ColumnView[] views(Merge merge, String name, String method) {
        ColumnView[] views = new ColumnView[merge.inputCount()];
        Set<String> known = new LinkedHashSet<>();
        for (int input = 0; input < views.length; input++) {
            Schema schema = merge.input(input).order().schema();
            int column = schema.find(name).orElse(-1);
            if (column >= 0 && !reads(schema.column(column).type())) {
                throw new InvalidInputException(
                        "Column '" + name + "' is " + schema.column(column).type() + ", which " + method
                                + " cannot read; TickCursor.objectField reads every type");
            }
            views[input] = new ColumnView(schema, column);
            known.addAll(schema.names());
        }
        if (known.stream().noneMatch(name::equalsIgnoreCase)) {
            throw new InvalidInputException(
                    "Unknown column '" + name + "'; the replay has " + String.join(", ", known));
        }
        return views;
    }

    private boolean reads(ColumnType type) {
        return switch (this) {
            case DOUBLE -> type.isNumeric();
            case LONG -> !type.isFloatingPoint() && !Vector.holdsBytes(type);
            case STRING -> type.equals(ColumnType.STRING);
            case OBJECT -> true;
        };
    }
}
