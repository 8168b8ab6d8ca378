package io.ticklake.parquet.internal.format;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.internal.WideDecimals;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/**
 * A flat column as one file stores it.
 *
 * @param column what its values are, once converted
 * @param fixedLength the length of a FIXED_LEN_BYTE_ARRAY, otherwise 0
 * @param conversion what turns a stored value into one of the column's type
 */
public record StoredColumn(Column column, Type physical, int fixedLength, Conversion conversion) {
    private static final int MAX_INT32_DIGITS = 9;
    private static final int INT96_BYTES = 12;

    /** How a stored value differs from the one in memory. */
    public enum Conversion {
        NONE,
        MILLIS_TO_MICROS,
        UNSIGNED_32,
        /** To decimal(20,0), which holds them all. */
        UNSIGNED_64,
        /** A Julian day and the nanoseconds within it, to a timestamp of either unit. */
        INT96,
        FLOAT16,
        BIG_ENDIAN_DECIMAL,
        /** Bytes that are taken as they are, but whose statistics follow an order that we do not know. */
        OPAQUE
    }

    /** How TickLake stores a column. Nanoseconds are a bare INT64, the only form that every Delta reader takes. */
    public static StoredColumn of(Column column) {
        ColumnType type = column.type();
        if (WideDecimals.isWide(type)) {
            return new StoredColumn(
                    column, Type.FIXED_LEN_BYTE_ARRAY, WideDecimals.BYTES, Conversion.BIG_ENDIAN_DECIMAL);
        }
        Type physical = switch (type.kind()) {
            case BOOLEAN -> Type.BOOLEAN;
            case INT8, INT16, INT32, DATE -> Type.INT32;
            case INT64, TIMESTAMP_US, TIMESTAMP_NS -> Type.INT64;
            case FLOAT -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
            case DECIMAL -> type.precision() <= MAX_INT32_DIGITS ? Type.INT32 : Type.INT64;
            case STRING, BINARY -> Type.BYTE_ARRAY;
        };
        return new StoredColumn(column, physical, 0, Conversion.NONE);
    }

    /** The bits of a PLAIN value; 0 for byte arrays, which each give their own length. */
    public int plainBits() {
        return switch (physical) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.SIZE;
            case INT64, DOUBLE -> Long.SIZE;
            case INT96 -> INT96_BYTES * Byte.SIZE;
            case FIXED_LEN_BYTE_ARRAY -> fixedLength * Byte.SIZE;
            case BYTE_ARRAY -> 0;
        };
    }

    /** Whether values are stored as bytes rather than as machine words. */
    public boolean isByteArray() {
        return physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY || physical == Type.INT96;
    }

    /** The entry for the footer, with both the current and the older form of its annotation. */
    public SchemaElement toElement() {
        SchemaElement element = new SchemaElement(column.name())
                .setType(physical)
                .setRepetition_type(column.nullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        if (fixedLength > 0) {
            element.setType_length(fixedLength);
        }
        ColumnType type = column.type();
        return switch (type.kind()) {
            case INT8 ->
                element.setConverted_type(ConvertedType.INT_8)
                        .setLogicalType(LogicalType.INTEGER(new IntType((byte) 8, true)));
            case INT16 ->
                element.setConverted_type(ConvertedType.INT_16)
                        .setLogicalType(LogicalType.INTEGER(new IntType((byte) 16, true)));
            case DECIMAL ->
                element.setConverted_type(ConvertedType.DECIMAL)
                        .setPrecision(type.precision())
                        .setScale(type.scale())
                        .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
            case STRING ->
                element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()));
            case DATE -> element.setConverted_type(ConvertedType.DATE).setLogicalType(LogicalType.DATE(new DateType()));
            case TIMESTAMP_US ->
                element.setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MICROS(new MicroSeconds()))));
            case BOOLEAN, INT32, INT64, FLOAT, DOUBLE, BINARY, TIMESTAMP_NS -> element;
        };
    }
}
