package io.ticklake.parquet.internal.read;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.WideDecimals;
import io.ticklake.parquet.internal.format.StoredColumn;
import io.ticklake.parquet.internal.format.StoredColumn.Conversion;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The column type for a flat Parquet field: the smallest that holds all its values. A writer may give the current
 * annotation, the older one or both. With one that we do not know, a field keeps its physical type.
 */
final class ParquetTypes {
    private static final ColumnType UNSIGNED_64 = ColumnType.decimal(20, 0);

    private final SchemaElement element;
    private final LogicalType logical;
    private final @Nullable ConvertedType converted;

    private ParquetTypes(SchemaElement element) {
        this.element = element;
        this.logical = element.isSetLogicalType() ? element.logicalType : new LogicalType();
        this.converted = element.converted_type;
    }

    /** @throws InvalidInputException if no column can hold it */
    static StoredColumn interpret(SchemaElement element, ColumnType int96) {
        if (element.type == Type.FIXED_LEN_BYTE_ARRAY
                && (element.type_length < 1 || element.type_length >= FormatLimits.MAX_PAGE_BYTES)) {
            throw new InvalidInputException("a fixed length of " + element.type_length);
        }
        ParquetTypes field = new ParquetTypes(element);
        if (field.logical.isSetDECIMAL() || field.converted == ConvertedType.DECIMAL) {
            return field.decimal();
        }
        return switch (element.type) {
            case BOOLEAN -> field.as(ColumnType.BOOLEAN, Conversion.NONE);
            case INT32 -> field.int32();
            case INT64 -> field.int64();
            case INT96 -> field.as(int96, Conversion.INT96);
            case FLOAT -> field.as(ColumnType.FLOAT, Conversion.NONE);
            case DOUBLE -> field.as(ColumnType.DOUBLE, Conversion.NONE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> field.bytes();
        };
    }

    private StoredColumn decimal() {
        ColumnType type = logical.isSetDECIMAL()
                ? ColumnType.decimal(logical.getDECIMAL().precision, logical.getDECIMAL().scale)
                : ColumnType.decimal(element.precision, element.scale);
        if (element.type == Type.BYTE_ARRAY || element.type == Type.FIXED_LEN_BYTE_ARRAY) {
            return as(type, Conversion.BIG_ENDIAN_DECIMAL);
        } else if ((element.type != Type.INT32 && element.type != Type.INT64) || WideDecimals.isWide(type)) {
            throw new InvalidInputException(type + " in " + element.type);
        }
        return as(type, Conversion.NONE);
    }

    private StoredColumn int32() {
        if (logical.isSetDATE() || converted == ConvertedType.DATE) {
            return as(ColumnType.DATE, Conversion.NONE);
        } else if (isInteger(32, false, ConvertedType.UINT_32)) {
            return as(ColumnType.INT64, Conversion.UNSIGNED_32);
        } else if (isInteger(8, true, ConvertedType.INT_8)) {
            return as(ColumnType.INT8, Conversion.NONE);
        }
        boolean fitsShort = isInteger(16, true, ConvertedType.INT_16) || isInteger(8, false, ConvertedType.UINT_8);
        return as(fitsShort ? ColumnType.INT16 : ColumnType.INT32, Conversion.NONE);
    }

    private StoredColumn int64() {
        TimeUnit unit = logical.isSetTIMESTAMP() ? logical.getTIMESTAMP().unit : new TimeUnit();
        if (unit.isSetNANOS()) {
            return as(ColumnType.TIMESTAMP_NS, Conversion.NONE);
        } else if (unit.isSetMICROS() || converted == ConvertedType.TIMESTAMP_MICROS) {
            return as(ColumnType.TIMESTAMP_US, Conversion.NONE);
        } else if (unit.isSetMILLIS() || converted == ConvertedType.TIMESTAMP_MILLIS) {
            return as(ColumnType.TIMESTAMP_US, Conversion.MILLIS_TO_MICROS);
        }
        return isInteger(64, false, ConvertedType.UINT_64)
                ? as(UNSIGNED_64, Conversion.UNSIGNED_64)
                : as(ColumnType.INT64, Conversion.NONE);
    }

    private StoredColumn bytes() {
        if (logical.isSetFLOAT16() && element.type == Type.FIXED_LEN_BYTE_ARRAY && element.type_length == Short.BYTES) {
            return as(ColumnType.FLOAT, Conversion.FLOAT16);
        } else if (logical.isSetSTRING()
                || logical.isSetENUM()
                || logical.isSetJSON()
                || converted == ConvertedType.UTF8
                || converted == ConvertedType.ENUM
                || converted == ConvertedType.JSON) {
            return as(ColumnType.STRING, Conversion.NONE);
        }
        boolean plain = logical.isSetUUID() || (!element.isSetLogicalType() && converted == null);
        return as(ColumnType.BINARY, plain ? Conversion.NONE : Conversion.OPAQUE);
    }

    private boolean isInteger(int bits, boolean signed, ConvertedType older) {
        return converted == older || logical.equals(LogicalType.INTEGER(new IntType((byte) bits, signed)));
    }

    private StoredColumn as(ColumnType type, Conversion conversion) {
        Column column = new Column(element.name, type, element.repetition_type != FieldRepetitionType.REQUIRED);
        return new StoredColumn(
                column, element.type, element.type == Type.FIXED_LEN_BYTE_ARRAY ? element.type_length : 0, conversion);
    }
}
