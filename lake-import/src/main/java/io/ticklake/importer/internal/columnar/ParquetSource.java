package io.ticklake.importer.internal.columnar;

import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.unpack.Blob;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.store.ObjectStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** A flat Parquet file, in the order of its rows. */
public final class ParquetSource extends ScanSource {
    /**
     * A load has many files open, and works on them side by side. So each gets a lake of its own with no threads, and
     * with a budget that makes it read a row group of over 8 MiB in pieces.
     */
    private static final LakeOptions ONE_FILE =
            LakeOptions.defaults().threads(1).memoryBytes(32 << 20);

    private static final long READ_BYTES = 8 << 20;

    private final Lake lake;
    private final WriterMetadata metadata;
    private final List<Field> fields = new ArrayList<>();
    private final List<UnaryOperator<Vector>> conversions = new ArrayList<>();

    private ParquetSource(Lake lake, Scan scan, ParquetFile file, Predicate<String> keeps) {
        super(
                scan,
                IntStream.range(0, file.rowGroupCount()).mapToLong(file::rows).sum(),
                READ_BYTES,
                keeps);
        this.lake = lake;
        this.metadata = new WriterMetadata(file.properties());
        for (SchemaElement element : file.topLevelElements()) {
            if (scan.schema().find(element.name).isPresent()) {
                addField(element, scan.schema().column(element.name).type(), file.isUntyped(element.name));
            } else if (keeps.test(element.name)) {
                throw unreadable(element.name);
            }
        }
    }

    /** Whether a blob is the data file of a TickLake table. One that cannot be read is not. */
    public static boolean belongsToTable(Blob blob, String label) {
        try (ObjectStore store = new BlobStore(blob, label)) {
            return ParquetFile.open(store, BlobStore.KEY, blob.size(), new Meter())
                    .belongsToTable();
        } catch (TickLakeException | UncheckedIOException unreadable) {
            return false;
        }
    }

    /** A column that cannot be read is refused, unless {@code keeps} says that nobody wants it. */
    public static ParquetSource open(Member member, String label, Predicate<String> keeps) throws IOException {
        ObjectStore store = new BlobStore(member.blob(), label);
        ParquetFile file = ParquetFile.open(store, BlobStore.KEY, member.blob().size(), new Meter());
        if (file.belongsToTable() && !member.name().isEmpty()) {
            throw DataFileNames.withoutLog("it");
        }
        Lake lake = TickLake.open(store, ONE_FILE);
        try {
            return new ParquetSource(lake, lake.scan(BlobStore.KEY), file, keeps);
        } catch (RuntimeException e) {
            lake.close();
            throw e;
        }
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public Map<String, String> properties() {
        return metadata.properties();
    }

    @Override
    protected Vector convert(int field, Vector stored) {
        return conversions.get(field).apply(stored);
    }

    @Override
    public void close() {
        try (lake) {
            super.close();
        }
    }

    private void addField(SchemaElement element, ColumnType type, boolean untyped) {
        int timeDigits = type.isInteger() ? timeOfDayDigits(element) : 0;
        if (untyped) {
            fields.add(Field.untyped(element.name));
            conversions.add(stored -> nulls(stored.size()));
        } else if (timeDigits > 0) {
            fields.add(new Field(element.name, ColumnType.STRING, false));
            conversions.add(stored -> TimesOfDay.spell(stored, timeDigits));
        } else {
            boolean wallClock = type.isTimestamp() && isWallClock(element);
            ZoneId zone = type.isTimestamp() && !wallClock ? metadata.zoneOf(element.name) : null;
            fields.add(new Field(element.name, type, wallClock, zone, false, false));
            conversions.add(UnaryOperator.identity());
        }
    }

    /** An INT96 does not say. Hive, Impala and pandas put the wall clock there, and Spark an instant. */
    private boolean isWallClock(SchemaElement element) {
        if (element.type == Type.INT96) {
            return !metadata.showsInstants(element.name);
        }
        return element.isSetLogicalType()
                && element.logicalType.isSetTIMESTAMP()
                && !element.logicalType.getTIMESTAMP().isAdjustedToUTC;
    }

    /** The decimals of its second, or 0 if it is not a time of day. */
    private static int timeOfDayDigits(SchemaElement element) {
        if (element.isSetLogicalType() && element.logicalType.isSetTIME()) {
            TimeUnit unit = element.logicalType.getTIME().unit;
            return unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : 9;
        }
        return element.converted_type == ConvertedType.TIME_MILLIS
                ? 3
                : element.converted_type == ConvertedType.TIME_MICROS ? 6 : 0;
    }
}
