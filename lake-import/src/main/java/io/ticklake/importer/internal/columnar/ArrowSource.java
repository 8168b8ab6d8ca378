package io.ticklake.importer.internal.columnar;

import io.ticklake.ColumnType;
import io.ticklake.engine.internal.arrow.ArrowAccess;
import io.ticklake.engine.internal.arrow.ArrowTypes;
import io.ticklake.engine.internal.arrow.ArrowValues;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.TypedRows;
import io.ticklake.importer.internal.source.TypedSource;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.format.NativeCodecs;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/** An Arrow IPC file (Feather version 2) or stream. It holds one of the file's batches at a time. */
public final class ArrowSource extends TypedSource {
    private static final CompressionCodec.Factory CODECS = new CommonsCompressionFactory() {
        @Override
        public CompressionCodec createCodec(CodecType type) {
            if (type == CodecType.ZSTD) {
                NativeCodecs.requireZstd();
            }
            return super.createCodec(type);
        }
    };

    private final FileChannel channel;
    private final BufferAllocator allocator;
    private final ArrowReader reader;
    private final ArrowValues values = new ArrowValues();
    private final List<FieldVector> vectors = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final Map<Long, Vector> dictionaries = new HashMap<>();
    private final long fileBytes;
    private int row;

    /** A column that cannot be read is refused, unless {@code needed} says that nobody wants it. */
    public ArrowSource(FileChannel channel, boolean stream, Predicate<String> needed) throws IOException {
        ArrowAccess.require();
        this.channel = channel;
        this.fileBytes = channel.size();
        this.allocator = new RootAllocator();
        this.reader = stream
                ? new ArrowStreamReader(channel, allocator, CODECS)
                : new ArrowFileReader(channel, allocator, CODECS);
        try {
            List<FieldVector> all = reader.getVectorSchemaRoot().getFieldVectors();
            List<String> names =
                    Names.distinct(all.stream().map(FieldVector::getName).toList());
            for (int i = 0; i < all.size(); i++) {
                addField(all.get(i), names.get(i), needed.test(names.get(i)));
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    protected @Nullable List<Vector> read() throws IOException {
        while (row == reader.getVectorSchemaRoot().getRowCount()) {
            row = 0;
            dictionaries.clear();
            if (!reader.loadNextBatch()) {
                reader.getVectorSchemaRoot().setRowCount(0);
                return null;
            }
        }
        int count = Math.min(pieceRows(), reader.getVectorSchemaRoot().getRowCount() - row);
        List<Vector> piece = newVectors();
        for (int i = 0; i < piece.size(); i++) {
            copy(vectors.get(i), count, piece.get(i));
        }
        row += count;
        return piece;
    }

    @Override
    public double progress() {
        return Math.min(1, (double) reader.bytesRead() / fileBytes);
    }

    @Override
    public void close() throws IOException {
        try (channel;
                allocator) {
            reader.close();
        }
    }

    private void addField(FieldVector vector, String name, boolean needed) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        ArrowType type = (encoding == null
                        ? vector
                        : reader.lookup(encoding.getId()).getVector())
                .getField()
                .getType();
        Optional<ColumnType> columnType = ArrowTypes.fromArrow(type);
        if (columnType.isPresent()) {
            boolean wallClock = type instanceof ArrowType.Timestamp time && time.getTimezone() == null;
            fields.add(new Field(name, columnType.get(), wallClock));
            vectors.add(vector);
        } else if (needed && !(type instanceof ArrowType.Null)) {
            throw unreadable(name);
        }
    }

    private void copy(FieldVector source, int count, Vector target) {
        DictionaryEncoding encoding = source.getField().getDictionary();
        if (encoding == null) {
            values.append(source, row, count, target);
            return;
        }
        Vector labels = dictionaries.computeIfAbsent(encoding.getId(), id -> {
            FieldVector entries = reader.lookup(id).getVector();
            Vector copied = Vector.of(target.type());
            if (entries.getValueCount() > 0) {
                values.append(entries, 0, entries.getValueCount(), copied);
            }
            return copied;
        });
        Vector codes = Vector.of(ArrowTypes.fromArrow(encoding.getIndexType()).orElseThrow());
        values.append(source, row, count, codes);
        TypedRows.lookUp(codes, labels, target);
    }
}
