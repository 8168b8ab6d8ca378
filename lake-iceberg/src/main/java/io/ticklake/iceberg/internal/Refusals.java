package io.ticklake.iceberg.internal;

import io.ticklake.Column;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.parquet.internal.format.StoredColumn;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.txlog.internal.action.Protocol;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Refuses the tables and files that an Iceberg reader could misread. */
final class Refusals {
    private static final String COLUMN_MAPPING = "columnMapping";

    /** Delta's reader features that leave a data file meaning just what it holds. Column mapping does while it is off. */
    private static final Set<String> HARMLESS_FEATURES =
            Set.of("v2Checkpoint", "vacuumProtocolCheck", "timestampNtz", COLUMN_MAPPING);

    private Refusals() {}

    static void requirePlainTable(String location, Protocol protocol, Map<String, String> properties) {
        SortedSet<String> features = new TreeSet<>(protocol.readerFeatures());
        features.removeAll(HARMLESS_FEATURES);
        if (protocol.minReaderVersion() > 1
                && !properties.getOrDefault("delta.columnMapping.mode", "none").equalsIgnoreCase("none")) {
            features.add(COLUMN_MAPPING);
        }
        if (!features.isEmpty()) {
            throw new UnsupportedFeatureException("Iceberg cannot read " + location + ", which has Delta's "
                    + String.join(", ", features) + "; import the rows into a new table, and export that");
        }
    }

    /** A file must hold the table's first columns, in their order and with the Parquet types that TickLake gives them. */
    static void requirePlainFile(ParquetFile file, List<Column> columns) {
        List<SchemaElement> fields = file.topLevelElements();
        boolean hasIds = fields.stream().anyMatch(SchemaElement::isSetField_id);
        for (int index = 0; index < fields.size(); index++) {
            SchemaElement field = fields.get(index);
            if (index >= columns.size()) {
                throw refusal(file, field.name, "is not among the table's");
            }
            Column column = columns.get(index);
            if (!field.name.equals(column.name())) {
                throw refusal(file, field.name, "stands where the table has '" + column.name() + "'");
            } else if (hasIds && field.field_id != Schemas.idOf(index)) {
                throw refusal(file, field.name, "lacks the field id " + Schemas.idOf(index));
            } else if (!storedAlike(field, StoredColumn.of(column).toElement())) {
                throw refusal(file, field.name, "holds " + column.type() + " in another form, as " + spell(field));
            }
        }
    }

    private static boolean storedAlike(SchemaElement theirs, SchemaElement ours) {
        boolean decimalInBytes =
                theirs.converted_type == ConvertedType.DECIMAL && theirs.type == Type.FIXED_LEN_BYTE_ARRAY;
        return (theirs.type == ours.type || decimalInBytes)
                && theirs.repetition_type != FieldRepetitionType.REPEATED
                && theirs.converted_type == ours.converted_type
                && Objects.equals(theirs.logicalType, ours.logicalType);
    }

    private static String spell(SchemaElement field) {
        return field.type + (field.isSetConverted_type() ? " (" + field.converted_type + ")" : "");
    }

    private static UnsupportedFeatureException refusal(ParquetFile file, String column, String fault) {
        return new UnsupportedFeatureException("Iceberg could misread " + file.location() + ": its column '" + column
                + "' " + fault + ". "
                + (file.belongsToTable()
                        ? "Import the rows into a new table, and export that"
                        : "Compact the table, which rewrites other engines' files"));
    }
}
