package io.ticklake.parquet.internal.write;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Layout;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.format.FileMarks;
import io.ticklake.parquet.internal.format.StoredColumn;
import io.ticklake.parquet.internal.format.TailChecksum;
import io.ticklake.store.Upload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Lays row groups into one file: {@code PAR1, row groups, page indexes, footer, its length, PAR1}. Indexes and footer
 * are adjacent, so that one read of the tail brings all that planning needs. Not thread-safe.
 */
public final class ParquetWriter implements AutoCloseable {
    /** A finished file, with exact statistics by column name. */
    public record Written(long rows, long bytes, int tailBytes, Map<String, ColumnStats> stats) {}

    private final Upload upload;
    private final Schema schema;
    /** Null in a file that belongs to no table. */
    private final @Nullable Layout layout;

    private final PhysicalNames names;
    private final List<SortingColumn> sortedBy;
    private final Map<String, String> properties;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private final Map<String, ColumnStats> stats = new HashMap<>();

    /** The page indexes so far. Until the file ends, chunks give their offsets from the start of these. */
    private final ByteSink tail = new ByteSink();

    private long position;
    private long rows;

    /** Takes over the upload. The caller puts the rows into the layout's order. */
    public ParquetWriter(Upload upload, TableSpec table) {
        this(upload, table, PhysicalNames.NONE);
    }

    /** The same, for a table that may have column mapping. */
    public ParquetWriter(Upload upload, TableSpec table, PhysicalNames names) {
        this.names = names;
        this.upload = upload;
        this.schema = table.schema();
        this.layout = table.fileOptions().layout();
        this.properties = Map.of(FileMarks.LAYOUT_KEY, layout.toString());
        List<String> keys = layout == Layout.BY_TIME
                ? List.of(table.timeColumn())
                : List.of(table.symbolColumn(), table.timeColumn());
        this.sortedBy = keys.stream()
                .map(name -> new SortingColumn(schema.indexOf(name), false, false))
                .toList();
    }

    private ParquetWriter(Upload upload, Schema schema, Map<String, String> properties) {
        this.properties = properties;
        this.upload = upload;
        this.schema = schema;
        this.layout = null;
        this.names = PhysicalNames.NONE;
        this.sortedBy = List.of();
    }

    /** A file for other tools, outside any table: it claims no order, and marks nanosecond times as timestamps. */
    public static ParquetWriter unsorted(Upload upload, Schema schema, Map<String, String> properties) {
        return new ParquetWriter(upload, schema, properties);
    }

    /** The bytes written so far. */
    public long size() {
        return position;
    }

    public void add(EncodedRowGroup group) {
        begin();
        List<ColumnChunk> chunks = group.chunks.stream().map(this::place).toList();
        long plainBytes = chunks.stream()
                .mapToLong(chunk -> chunk.meta_data.total_uncompressed_size)
                .sum();
        rowGroups.add(new RowGroup(chunks, plainBytes, group.rows)
                .setFile_offset(position)
                .setTotal_compressed_size(group.bytes.length)
                .setSorting_columns(sortedBy));
        write(group.bytes, group.bytes.length);
        rows += group.rows;
    }

    /** Writes the tail and makes the file durable. */
    public Written finish() {
        begin();
        for (RowGroup group : rowGroups) {
            for (ColumnChunk chunk : group.columns) {
                chunk.offset_index_offset += position;
                chunk.column_index_offset += position;
            }
        }
        int footerStart = tail.size();
        try {
            Util.writeFileMetaData(footer(), tail);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        TailChecksum.seal(tail.array(), 0, tail.size());
        tail.writeInt(tail.size() - footerStart);
        tail.writeInt(FileMarks.MAGIC);
        write(tail.array(), tail.size());
        upload.finish();
        return new Written(rows, position, tail.size(), stats);
    }

    /** Discards the file, unless it was finished. */
    @Override
    public void close() {
        upload.close();
    }

    private void begin() {
        if (position == 0) {
            ByteSink magic = new ByteSink();
            magic.writeInt(FileMarks.MAGIC);
            write(magic.array(), magic.size());
        }
    }

    /** Moves a chunk's offsets to where its row group is about to start, and adds its indexes to the tail. */
    private ColumnChunk place(EncodedRowGroup.Chunk encoded) {
        ColumnMetaData metadata = encoded.metadata();
        metadata.data_page_offset += position;
        if (metadata.isSetDictionary_page_offset()) {
            metadata.dictionary_page_offset += position;
        }
        for (PageLocation page : encoded.offsetIndex().page_locations) {
            page.offset += position;
        }
        String column = metadata.path_in_schema.get(0);
        stats.merge(column, encoded.stats(), ColumnStats::merge);
        metadata.setPath_in_schema(List.of(names.of(column)));
        ColumnChunk chunk = new ColumnChunk(0).setMeta_data(metadata);
        if (encoded.columnIndex().size() > 0) {
            chunk.setColumn_index_offset(tail.size())
                    .setColumn_index_length(encoded.columnIndex().size());
            tail.write(encoded.columnIndex().array(), 0, encoded.columnIndex().size());
        }
        int start = tail.size();
        try {
            Util.writeOffsetIndex(encoded.offsetIndex(), tail);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return chunk.setOffset_index_offset(start).setOffset_index_length(tail.size() - start);
    }

    private FileMetaData footer() {
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(new SchemaElement("schema").setNum_children(schema.size()));
        for (Column column : schema.columns()) {
            SchemaElement element = StoredColumn.of(column).toElement();
            if (layout == null && column.type().equals(ColumnType.TIMESTAMP_NS)) {
                element.setLogicalType(
                        LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.NANOS(new NanoSeconds()))));
            }
            PhysicalNames.Field mapped = names.fields().get(column.name());
            elements.add(
                    mapped == null ? element : element.setName(mapped.name()).setField_id(mapped.id()));
        }
        List<KeyValue> entries = new ArrayList<>();
        properties.forEach((key, value) -> entries.add(new KeyValue(key).setValue(value)));
        entries.add(TailChecksum.blankEntry());
        return new FileMetaData(1, elements, rows, rowGroups)
                .setCreated_by(FileMarks.CREATED_BY)
                .setKey_value_metadata(entries)
                .setColumn_orders(Collections.nCopies(schema.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    }

    private void write(byte[] bytes, int length) {
        upload.write(bytes, 0, length);
        position += length;
    }
}
