package io.ticklake.importer.internal.columnar;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Meter;
import io.ticklake.Schema;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.TypedSource;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import io.ticklake.parquet.internal.read.RowGroupReader;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A flat Parquet file. It holds one row group's bytes at a time, or a piece of a large one. */
public final class ParquetSource extends TypedSource {
    private static final int MAX_BUFFER_BYTES = 8 << 20;

    private final Meter meter = new Meter();
    private final ParquetFile file;
    private final List<Column> columns = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final RowGroupReader reader;
    private final long rows;
    private int nextGroup;

    /** A column that cannot be read is refused, unless {@code needed} says that nobody wants it. */
    public ParquetSource(Path path, java.util.function.Predicate<String> needed) throws IOException {
        this.file = ParquetFile.open(
                Stores.local(requireNonNull(path.getParent())),
                path.getFileName().toString(),
                Files.size(path),
                meter);
        for (SchemaElement element : file.topLevelElements()) {
            if (file.schema().find(element.name).isPresent()) {
                Column column = file.schema().column(element.name);
                // An INT96 may hold nanoseconds.
                ColumnType type = element.type == Type.INT96 ? ColumnType.TIMESTAMP_NS : column.type();
                boolean wallClock = element.isSetLogicalType()
                        && element.logicalType.isSetTIMESTAMP()
                        && !element.logicalType.getTIMESTAMP().isAdjustedToUTC;
                columns.add(new Column(column.name(), type, column.nullable()));
                fields.add(new Field(column.name(), type, wallClock));
            } else if (needed.test(element.name)) {
                throw unreadable(element.name);
            }
        }
        this.rows =
                IntStream.range(0, file.rowGroupCount()).mapToLong(file::rows).sum();
        this.reader = new RowGroupReader();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    protected @Nullable List<Vector> read() {
        Batch batch = new Batch(new Schema(columns));
        while (reader.read(batch, pieceRows()) == 0) {
            if (nextGroup == file.rowGroupCount()) {
                return null;
            }
            RowGroupPlan plan = new RowGroupPlan(
                    new RowGroup(file, nextGroup++), columns, Predicate.constant(true), 0, MAX_BUFFER_BYTES);
            byte[] buffer = new byte[plan.bytes().bufferBytes()];
            plan.bytes().fetchAll(buffer, meter);
            reader.start(plan, buffer);
        }
        return IntStream.range(0, columns.size()).mapToObj(batch::vector).toList();
    }

    @Override
    public double progress() {
        return (double) rowsRead() / Math.max(1, rows);
    }

    @Override
    public void close() {
        reader.close();
    }
}
