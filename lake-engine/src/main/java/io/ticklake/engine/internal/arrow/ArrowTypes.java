package io.ticklake.engine.internal.arrow;

import io.ticklake.ColumnType;
import java.util.Optional;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Column types as Arrow types, and back. */
public final class ArrowTypes {
    private static final int DECIMAL_BITS = 128;
    private static final int MAX_DECIMAL_DIGITS = 38;

    private ArrowTypes() {}

    public static ArrowType toArrow(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case INT8 -> new ArrowType.Int(Byte.SIZE, true);
            case INT16 -> new ArrowType.Int(Short.SIZE, true);
            case INT32 -> new ArrowType.Int(Integer.SIZE, true);
            case INT64 -> new ArrowType.Int(Long.SIZE, true);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), DECIMAL_BITS);
            case STRING -> ArrowType.Utf8.INSTANCE;
            case BINARY -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIMESTAMP_US -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
            case TIMESTAMP_NS -> new ArrowType.Timestamp(TimeUnit.NANOSECOND, "UTC");
        };
    }

    /** The column type that holds every value of an Arrow type, if there is one. A timestamp without a zone counts as UTC. */
    public static Optional<ColumnType> fromArrow(ArrowType type) {
        return Optional.ofNullable(
                switch (type.getTypeID()) {
                    case Bool -> ColumnType.BOOLEAN;
                    case Int -> integer((ArrowType.Int) type);
                    case FloatingPoint ->
                        switch (((ArrowType.FloatingPoint) type).getPrecision()) {
                            case SINGLE -> ColumnType.FLOAT;
                            case DOUBLE -> ColumnType.DOUBLE;
                            case HALF -> null;
                        };
                    case Decimal -> decimal((ArrowType.Decimal) type);
                    case Utf8, LargeUtf8, Utf8View -> ColumnType.STRING;
                    case Binary, LargeBinary, BinaryView, FixedSizeBinary -> ColumnType.BINARY;
                    case Date -> ((ArrowType.Date) type).getUnit() == DateUnit.DAY ? ColumnType.DATE : null;
                    case Timestamp ->
                        ((ArrowType.Timestamp) type).getUnit() == TimeUnit.NANOSECOND
                                ? ColumnType.TIMESTAMP_NS
                                : ColumnType.TIMESTAMP_US;
                    default -> null;
                });
    }

    private static ColumnType integer(ArrowType.Int type) {
        return switch (type.getBitWidth() * (type.getIsSigned() ? 1 : 2)) {
            case Byte.SIZE -> ColumnType.INT8;
            case Short.SIZE -> ColumnType.INT16;
            case Integer.SIZE -> ColumnType.INT32;
            case Long.SIZE -> ColumnType.INT64;
            default -> ColumnType.decimal(20, 0);
        };
    }

    private static @Nullable ColumnType decimal(ArrowType.Decimal type) {
        boolean fits = type.getPrecision() <= MAX_DECIMAL_DIGITS
                && type.getScale() >= 0
                && type.getScale() <= type.getPrecision();
        return fits ? ColumnType.decimal(type.getPrecision(), type.getScale()) : null;
    }
}
