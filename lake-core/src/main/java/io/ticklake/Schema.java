package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Columns in order. Names are unique, and are looked up, without regard to letter case. */
public record Schema(List<Column> columns) {
    /** Copies the columns, and refuses a name that comes twice. */
    public Schema {
        columns = List.copyOf(columns);
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Column column : columns) {
            if (!seen.add(column.name())) {
                throw new InvalidInputException(
                        "Column '" + column.name() + "' appears twice; names must differ in more than letter case");
            }
        }
    }

    /**
     * A schema of these columns.
     *
     * @throws InvalidInputException if two have one name
     */
    public static Schema of(Column... columns) {
        return new Schema(List.of(columns));
    }

    /** The number of columns. */
    public int size() {
        return columns.size();
    }

    /** The columns' names, in order. */
    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** The column at a position, counted from 0. */
    public Column column(int index) {
        return columns.get(index);
    }

    /** The column of this name, or an {@link InvalidInputException} that lists the names there are. */
    public Column column(String name) {
        return columns.get(indexOf(name));
    }

    /** The position of a column, or an {@link InvalidInputException} that lists the names there are. */
    public int indexOf(String name) {
        return find(name)
                .orElseThrow(() -> new InvalidInputException(
                        "Unknown column '" + name + "'; the columns are " + String.join(", ", names())));
    }

    /** The position of a column, if there is one of this name. */
    public OptionalInt find(String name) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equalsIgnoreCase(name)) {
                return OptionalInt.of(i);
            }
        }
        return OptionalInt.empty();
    }

    /** This schema with one more column at its end. */
    public Schema with(Column column) {
        return new Schema(Stream.concat(columns.stream(), Stream.of(column)).toList());
    }

    @Override
    public String toString() {
        return columns.stream().map(Column::toString).collect(Collectors.joining(", ", "(", ")"));
    }
}
