package io.ticklake.parquet.internal.read;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Meter;
import io.ticklake.Schema;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Hidden;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.parquet.internal.format.FileMarks;
import io.ticklake.parquet.internal.format.TailChecksum;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.ReadHints;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A file's footer and page indexes. It holds nothing open and never changes, so it can be cached and shared by threads. */
public final class ParquetFile {
    /** The first read when nobody knows the tail's length. */
    private static final int TAIL_GUESS_BYTES = 64 << 10;

    private static final int MAX_TAIL_BYTES = 256 << 20;

    /** Roughly how much larger than their bytes the parsed footer and indexes are. */
    private static final int PARSED_WEIGHT = 5;

    private static final String SPARK_KEY = "org.apache.spark.sql.parquet.row.metadata";

    private final String location;
    private final FileTail tail;
    private final long metadataStart;
    private final FileSchema schema;
    private final boolean ours;
    private final boolean ofTable;
    private final Map<String, String> properties = new HashMap<>();
    private final List<RowGroup> rowGroups;
    private final AtomicReferenceArray<@Nullable Chunk> chunks;

    private ParquetFile(String location, FileTail tail, long metadataStart, FileMetaData footer) {
        this.location = location;
        this.tail = tail;
        this.metadataStart = metadataStart;
        if (footer.isSetKey_value_metadata()) {
            footer.key_value_metadata.forEach(
                    entry -> properties.put(entry.key, entry.isSetValue() ? entry.value : ""));
        }
        // INT96 holds nanoseconds of any year, which a long cannot. Spark writes microseconds, so its files keep the
        // wider range of years.
        this.schema = new FileSchema(
                footer.schema, properties.containsKey(SPARK_KEY) ? ColumnType.TIMESTAMP_US : ColumnType.TIMESTAMP_NS);
        // A tool that rewrites one of our files may carry our keys over, but not our name.
        this.ours = String.valueOf(footer.created_by).startsWith(FileMarks.WRITER);
        this.ofTable = ours && properties.containsKey(FileMarks.LAYOUT_KEY);
        if (ours && properties.containsKey(TailChecksum.KEY)) {
            tail.verifyFrom(metadataStart);
        }
        this.rowGroups = footer.row_groups;
        for (RowGroup group : rowGroups) {
            if (group.num_rows < 0
                    || group.num_rows > Integer.MAX_VALUE
                    || group.columns.size() != schema.chunksPerRowGroup()) {
                throw new CorruptDataException(
                        "a row group has " + group.num_rows + " rows and " + group.columns.size() + " columns");
            }
        }
        if (rowGroups.stream().mapToLong(group -> group.num_rows).sum() != footer.num_rows) {
            throw new CorruptDataException("its row groups do not add up to its " + footer.num_rows + " rows");
        }
        this.chunks = new AtomicReferenceArray<>(rowGroups.size() * schema.chunksPerRowGroup());
    }

    /**
     * Reads the footer and page indexes of a file of {@code fileBytes}.
     *
     * @param firstReadBytes how much of its end to ask for first; see {@link #firstReadBytes}
     */
    public static ParquetFile open(ObjectStore store, String key, long fileBytes, long firstReadBytes, Meter meter) {
        String location = store.locate(key);
        long trailer = fileBytes - FileMarks.TRAILER_BYTES;
        if (fileBytes < Integer.BYTES + FileMarks.TRAILER_BYTES) {
            throw new CorruptDataException(location + " is not a Parquet file: it has only " + fileBytes + " bytes");
        }
        Meter reads = new Meter(meter);
        FileTail tail = new FileTail(store, key, fileBytes)
                .reaching(Math.max(0, Math.min(trailer, fileBytes - Math.min(firstReadBytes, MAX_TAIL_BYTES))), reads);
        if (tail.intAt(trailer + Integer.BYTES) != FileMarks.MAGIC) {
            throw new CorruptDataException(
                    location + " does not end as a Parquet file does: it is cut short, encrypted or of another format");
        }
        try {
            int footerBytes = tail.intAt(trailer);
            tail = tail.reaching(checkedStart(trailer - footerBytes, trailer), reads);
            FileMetaData footer = tail.parse(new FileMetaData(), trailer - footerBytes, footerBytes);
            long metadataStart = checkedStart(Math.min(trailer - footerBytes, firstIndexOffset(footer)), trailer);
            tail = tail.reaching(metadataStart, reads);
            Hidden.DATA_BYTE_COUNTER
                    .of(meter)
                    .accept(Math.max(0, reads.usage().bytesRead() - (fileBytes - metadataStart)));
            return new ParquetFile(location, tail, metadataStart, footer);
        } catch (StorageException | NotFoundException e) {
            throw e;
        } catch (MemoryBudgetException e) {
            throw new MemoryBudgetException(location + " cannot be read: " + e.getMessage(), e);
        } catch (UnsupportedFeatureException e) {
            throw new UnsupportedFeatureException(location + " cannot be read: " + e.getMessage(), e);
        } catch (RuntimeException e) {
            throw new CorruptDataException("The footer of " + location + " is damaged: " + e.getMessage(), e);
        }
    }

    /** Opens a file of which only the size is known. */
    public static ParquetFile open(ObjectStore store, String key, long fileBytes, Meter meter) {
        return open(store, key, fileBytes, firstReadBytes(fileBytes, FileEntry.UNKNOWN, store.readHints()), meter);
    }

    /** The tail, if its length is known, or else a guess; and all of a file that is too small to be worth two requests. */
    public static long firstReadBytes(long fileBytes, int tailBytes, ReadHints hints) {
        long tail = Math.min(fileBytes, tailBytes == FileEntry.UNKNOWN ? TAIL_GUESS_BYTES : tailBytes);
        return fileBytes - tail <= hints.mergeGapBytes() ? fileBytes : tail;
    }

    public String location() {
        return location;
    }

    /** The flat columns that can be read, with the types that the file gives them. */
    public Schema schema() {
        return schema.readable();
    }

    /** The footer's entry for every top-level field, readable or not. They must not be changed. */
    public List<SchemaElement> topLevelElements() {
        return schema.topLevel();
    }

    /** Why each other top-level field cannot be read, by name, such as "is nested". */
    public Map<String, String> unreadableColumns() {
        return schema.refusals();
    }

    /** Whether the writer knew no type for a column, because it held only nulls. It then reads as any type. */
    public boolean isUntyped(String column) {
        return schema.isUntyped(column);
    }

    /** The footer's keys and values. */
    public Map<String, String> properties() {
        return Collections.unmodifiableMap(properties);
    }

    /** Whether a column holds timestamps without a zone. Spark's INT96 are in UTC; other writers' do not say. */
    public boolean isZoneless(String column) {
        return topLevelElements().stream()
                .filter(element -> element.name.equalsIgnoreCase(column))
                .anyMatch(element -> element.type == Type.INT96
                        ? !properties.containsKey(SPARK_KEY)
                        : element.isSetLogicalType()
                                && element.logicalType.isSetTIMESTAMP()
                                && !element.logicalType.getTIMESTAMP().isAdjustedToUTC);
    }

    /** Refuses a column that the file holds with a type that does not simply widen to the column's. */
    public void requireType(Column column) {
        schema.requireType(column, location);
    }

    public int rowGroupCount() {
        return rowGroups.size();
    }

    public int rows(int rowGroup) {
        return (int) rowGroups.get(rowGroup).num_rows;
    }

    /** Where the bytes that this object holds start. What lies after needs no request. */
    public long heldFrom() {
        return tail.start();
    }

    /** How much data it holds besides the footer: all of it, if the file was small enough to be fetched whole. */
    public long heldDataBytes() {
        return Math.max(0, metadataStart - heldFrom());
    }

    /** An estimate of the heap that it takes once all its indexes are parsed. */
    public long memoryBytes() {
        return tail.length() + PARSED_WEIGHT * (tail.start() + tail.length() - metadataStart);
    }

    /** One column of one row group, or null if the file has no such column. */
    public @Nullable Chunk chunk(int rowGroup, Column column) {
        FileSchema.Field field = schema.find(column, location);
        if (field == null) {
            return null;
        }
        int slot = rowGroup * schema.chunksPerRowGroup() + field.chunk();
        Chunk chunk = chunks.get(slot);
        if (chunk == null) {
            chunk = new Chunk(
                    this,
                    rowGroup,
                    field.stored(),
                    rowGroups.get(rowGroup).columns.get(field.chunk()));
            chunks.set(slot, chunk);
        }
        return chunk;
    }

    /** A column of a table with column mapping, under its name in this file. Null if the file cannot have it. */
    @Nullable
    Column findMapped(Column column, PhysicalNames names) {
        PhysicalNames.Field field = names.fields().get(column.name());
        String name = field == null ? null : names.byId() ? schema.nameOf(field.id(), location) : field.name();
        return name == null ? null : new Column(name, column.type(), column.nullable());
    }

    FileTail tail() {
        return tail;
    }

    /** Where the data ends and the page indexes and footer begin. */
    public long metadataStart() {
        return metadataStart;
    }

    /** Whether TickLake wrote it as a table's data file, and not as an export. */
    public boolean belongsToTable() {
        return ofTable;
    }

    /** Whether TickLake wrote it, and so gives no bounds where there is a NaN. */
    boolean isOurs() {
        return ours;
    }

    private static long firstIndexOffset(FileMetaData footer) {
        long first = Long.MAX_VALUE;
        for (RowGroup group : footer.row_groups) {
            for (ColumnChunk chunk : group.columns) {
                first = chunk.isSetColumn_index_offset() ? Math.min(first, chunk.column_index_offset) : first;
                first = chunk.isSetOffset_index_offset() ? Math.min(first, chunk.offset_index_offset) : first;
            }
        }
        return first;
    }

    private static long checkedStart(long offset, long trailer) {
        if (offset < Integer.BYTES || offset > trailer || trailer - offset > MAX_TAIL_BYTES) {
            throw new CorruptDataException(
                    "it claims " + (trailer - offset) + " bytes of metadata, beyond the file or the limit of 256 MiB");
        }
        return offset;
    }
}
