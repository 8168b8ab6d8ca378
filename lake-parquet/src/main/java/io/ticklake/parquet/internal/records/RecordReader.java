package io.ticklake.parquet.internal.records;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.parquet.internal.format.FileMarks;
import io.ticklake.parquet.internal.format.TailChecksum;
import io.ticklake.parquet.internal.format.Thrift;
import io.ticklake.parquet.internal.read.NestedColumns;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * Reads any writer's nested records from a file in memory. A group is a Map without its null fields, a map is a Map, a
 * list is a List, and a leaf is a Boolean, Long, Double, BigDecimal, LocalDate, Instant or String.
 */
public final class RecordReader {
    // A run-length code of a few bytes can stand for billions of entries. These limits keep the time to read a file in
    // proportion to its size.
    private static final long FREE_ENTRIES = 4_000_000;
    private static final long ENTRIES_PER_BYTE = 1000;

    private RecordReader() {}

    /**
     * Hands over each record in turn, with only the named top-level fields. The caller adds the file's name to errors.
     *
     * @throws CorruptDataException if the file is damaged, or of a kind that cannot be read
     * @throws io.ticklake.error.MemoryBudgetException if its pages or its records are too large for the heap
     */
    public static void read(byte[] file, Set<String> fields, Consumer<Map<String, Object>> sink) {
        int end = file.length - FileMarks.TRAILER_BYTES;
        ByteBuffer words = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        if (end < 0 || words.getInt(end + Integer.BYTES) != FileMarks.MAGIC) {
            throw new CorruptDataException("it does not end as a Parquet file does, so it may have been cut short");
        }
        int length = words.getInt(end);
        FileMetaData footer = Thrift.read(new FileMetaData(), file, (long) end - length, length);
        boolean ours = String.valueOf(footer.created_by).startsWith(FileMarks.WRITER)
                && footer.isSetKey_value_metadata()
                && footer.key_value_metadata.stream().anyMatch(entry -> TailChecksum.KEY.equals(entry.key));
        if (ours) {
            TailChecksum.verify(file, end - length, end);
        }
        List<RecordField> wanted = RecordField.topLevelOf(footer.schema).stream()
                .filter(field -> fields.contains(field.name()))
                .toList();
        try (NestedColumns columns = new NestedColumns(file, end - length, ours)) {
            readGroups(
                    footer, new RecordAssembler(wanted, columns), FREE_ENTRIES + ENTRIES_PER_BYTE * file.length, sink);
        } catch (InvalidInputException
                | UnsupportedFeatureException
                | IndexOutOfBoundsException
                | ArithmeticException e) {
            throw new CorruptDataException(String.valueOf(e.getMessage()), e);
        }
    }

    private static void readGroups(
            FileMetaData footer, RecordAssembler records, long maxEntries, Consumer<Map<String, Object>> sink) {
        if (footer.row_groups.stream().mapToLong(group -> group.num_rows).sum() != footer.num_rows) {
            throw new CorruptDataException("its row groups do not add up to its " + footer.num_rows + " rows");
        }
        double entries = 0;
        for (RowGroup group : footer.row_groups) {
            if (group.num_rows > 0) {
                entries += Math.max((double) group.num_rows, records.start(group));
                if (entries > (double) maxEntries) {
                    throw new CorruptDataException("it claims over " + maxEntries + " values, too many for its size");
                }
                for (long row = 0; row < group.num_rows; row++) {
                    sink.accept(records.next());
                }
                records.finish();
            }
        }
    }
}
