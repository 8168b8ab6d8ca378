package io.ticklake.parquet.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.TickLakeException;
import io.ticklake.parquet.internal.format.Codecs;
import io.ticklake.parquet.internal.format.TailChecksum;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.schema.MessageType;

/**
 * Reads any writer's nested records from a file in memory. A group is a Map without its null fields, a map is a Map, a
 * list is a List, and a leaf is a Boolean, Long, Double, BigDecimal, LocalDate, Instant or String.
 */
public final class RecordReader {
    /** The footer's length and the magic bytes. */
    private static final int TRAILER_BYTES = 8;

    private RecordReader() {}

    /**
     * Hands over each record in turn, with only the named top-level fields.
     *
     * @throws CorruptDataException if the file is damaged; the caller adds its name
     */
    public static void read(byte[] file, Set<String> fields, Consumer<Map<String, Object>> sink) {
        try (Codecs codecs = new Codecs()) {
            FileMetaData footer = footer(file);
            MessageType stored = RecordSchemas.parse(footer.getSchema());
            MessageType wanted = new MessageType(
                    stored.getName(),
                    stored.getFields().stream()
                            .filter(field -> fields.contains(field.getName()))
                            .toList());
            MessageColumnIO columns = new ColumnIOFactory().getColumnIO(wanted, stored);
            for (RowGroup group : footer.getRow_groups()) {
                if (group.getNum_rows() > 0) {
                    var records = columns.getRecordReader(new Pages(file, group, codecs), new RecordAssembler(wanted));
                    for (long row = 0; row < group.getNum_rows(); row++) {
                        sink.accept(records.read());
                    }
                }
            }
        } catch (TickLakeException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // parquet-java answers bad bytes with exceptions of many kinds.
            throw new CorruptDataException(e.toString(), e);
        }
    }

    private static FileMetaData footer(byte[] file) throws IOException {
        int end = file.length - TRAILER_BYTES;
        if (end < 0
                || !new String(file, end + Integer.BYTES, RecordWriter.MAGIC.length(), UTF_8)
                        .equals(RecordWriter.MAGIC)) {
            throw new CorruptDataException("it does not end as a Parquet file does, so it may have been cut short");
        }
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, end - length, length));
        if (footer.isSetKey_value_metadata()
                && footer.getKey_value_metadata().stream().anyMatch(entry -> TailChecksum.KEY.equals(entry.getKey()))) {
            TailChecksum.verify(file, end - length, end);
        }
        return footer;
    }

    private static final class Pages implements PageReadStore {
        private final Map<List<String>, PageReader> byPath = new HashMap<>();
        private final long rows;

        Pages(byte[] file, RowGroup group, Codecs codecs) {
            rows = group.getNum_rows();
            group.getColumns().forEach(column -> {
                ColumnMetaData chunk = column.getMeta_data();
                byPath.put(chunk.getPath_in_schema(), new ChunkPages(file, chunk, codecs));
            });
        }

        @Override
        public PageReader getPageReader(ColumnDescriptor column) {
            return requireNonNull(byPath.get(List.of(column.getPath())), column.toString());
        }

        @Override
        public long getRowCount() {
            return rows;
        }
    }
}
