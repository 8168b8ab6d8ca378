package io.ticklake.internal;

import io.ticklake.Column;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * How a table's files and statistics name its columns. Under Delta's column mapping, a column keeps one physical name and
 * one id however it is renamed, and no later column gets either.
 *
 * @param fields by the columns' present names; empty if the table has no column mapping
 * @param byId whether a file's columns are found by their ids, and not by their names
 */
public record PhysicalNames(Map<String, Field> fields, boolean byId) {
    /** Each column is stored under its own name. */
    public static final PhysicalNames NONE = new PhysicalNames(Map.of(), false);

    /** A column as it is stored. */
    public record Field(String name, int id) {}

    public PhysicalNames {
        fields = Collections.unmodifiableSortedMap(new TreeMap<>(fields));
    }

    public boolean isMapped() {
        return !fields.isEmpty();
    }

    /** A column's physical name. One that is not mapped keeps its own. */
    public String of(String column) {
        Field field = fields.get(column);
        return field == null ? column : field.name;
    }

    /** The column under its physical name. */
    public Column of(Column column) {
        return isMapped() ? new Column(of(column.name()), column.type(), column.nullable()) : column;
    }

    /** Whether a name means the same column under other names of the same table. */
    public boolean agrees(String column, PhysicalNames others) {
        return of(column).equals(others.of(column));
    }

    /** Whether a reader with these names finds a column that was written with the others. */
    public boolean finds(String column, PhysicalNames written) {
        return byId ? Objects.equals(fields.get(column), written.fields.get(column)) : agrees(column, written);
    }
}
