package io.ticklake.importer.internal.columnar;

import io.ticklake.engine.internal.arrow.ArrowAccess;
import io.ticklake.engine.internal.arrow.ArrowTypes;
import io.ticklake.engine.internal.arrow.ArrowValues;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.TypedRows;
import io.ticklake.importer.internal.source.TypedSource;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.format.NativeCodecs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;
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
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** An Arrow IPC file (Feather version 2) or stream. It holds one of the file's batches at a time. */
public final class ArrowSource extends TypedSource {
    public static final String FILE_MARK = "ARROW1";
    public static final String STREAM_MARK = "\u00ff\u00ff\u00ff\u00ff";
    public static final String FEATHER_1_MARK = "FEA1";

    private static final CompressionCodec.Factory CODECS = new CommonsCompressionFactory() {
        @Override
        public CompressionCodec createCodec(CodecType type) {
            if (type == CodecType.ZSTD) {
                NativeCodecs.requireZstd();
            }
            return super.createCodec(type);
        }
    };

    private final Predicate<String> keeps;
    private final DoubleSupplier progress;
    private final InputStream afterStream;
    private final BufferAllocator allocator;
    private final ArrowReader reader;
    private final ArrowValues values = new ArrowValues();
    /** By their places in the file. */
    private final Map<Integer, ArrowColumn> columns = new LinkedHashMap<>();

    private final Map<Long, Vector> labelsById = new HashMap<>();
    private final List<Field> fields;
    private final Map<String, String> properties;
    private int row;

    /** A column that cannot be read is refused, unless {@code keeps} says that nobody wants it. */
    public ArrowSource(Member file, Predicate<String> keeps, DoubleSupplier progress) throws IOException {
        super(keeps);
        if (file.startsWith(FEATHER_1_MARK)) {
            throw new UnsupportedFeatureException("it is a Feather file of version 1; save it as version 2");
        }
        ArrowAccess.require();
        SeekableByteChannel channel = file.startsWith(FILE_MARK) ? file.blob().channel() : null;
        this.keeps = keeps;
        this.progress = progress;
        this.afterStream = channel == null ? file.stream() : InputStream.nullInputStream();
        this.allocator = new RootAllocator();
        this.reader = channel == null ? streamReader(file.stream()) : fileReader(channel);
        try {
            this.properties =
                    Map.copyOf(reader.getVectorSchemaRoot().getSchema().getCustomMetadata());
        } catch (IOException | RuntimeException e) {
            close();
            if (String.valueOf(e.getMessage()).contains("only supports 128-bit")) {
                throw new UnsupportedFeatureException(
                        "it has a decimal32 or decimal64 column, which Arrow's Java library "
                                + "cannot read; save the column as decimal128, or the file as Parquet",
                        e);
            }
            throw e;
        }
        this.fields = columns.values().stream().map(ArrowColumn::field).toList();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public Map<String, String> properties() {
        return properties;
    }

    @Override
    protected @Nullable List<Vector> read() throws IOException {
        while (row == reader.getVectorSchemaRoot().getRowCount()) {
            row = 0;
            labelsById.clear();
            if (!reader.loadNextBatch()) {
                reader.getVectorSchemaRoot().setRowCount(0);
                if (afterStream.read() >= 0) {
                    throw new InvalidInputException(
                            "there is data after the end of its Arrow stream; keep each stream in a file of its own");
                }
                return null;
            }
        }
        int count = Math.min(pieceRows(), reader.getVectorSchemaRoot().getRowCount() - row);
        List<FieldVector> vectors = reader.getVectorSchemaRoot().getFieldVectors();
        List<Vector> piece = new ArrayList<>();
        columns.forEach((place, column) -> piece.add(
                column.field().untyped()
                        ? nulls(count)
                        : column.conversion().apply(copy(vectors.get(place), column, count))));
        row += count;
        return piece;
    }

    @Override
    public double progress() {
        return progress.getAsDouble();
    }

    @Override
    public void close() throws IOException {
        try (allocator) {
            reader.close();
        }
    }

    private ArrowReader streamReader(InputStream bytes) {
        return new ArrowStreamReader(bytes, allocator, CODECS) {
            @Override
            protected Schema readSchema() throws IOException {
                return takeColumns(super.readSchema());
            }
        };
    }

    private ArrowReader fileReader(SeekableByteChannel channel) {
        return new ArrowFileReader(channel, allocator, CODECS) {
            private boolean deltasRead;

            /** The library reads one block for each dictionary, and so misses the deltas that follow. */
            @Override
            public boolean loadNextBatch() throws IOException {
                if (!deltasRead && !getRecordBlocks().isEmpty()) {
                    for (int read = dictionaries.size();
                            read < getDictionaryBlocks().size();
                            read++) {
                        loadDictionary(readDictionary());
                    }
                }
                deltasRead = true;
                return super.loadNextBatch();
            }

            @Override
            protected Schema readSchema() throws IOException {
                return takeColumns(super.readSchema());
            }
        };
    }

    /** Notes the file's columns, and returns the schema by which the library is to read them. */
    private Schema takeColumns(Schema stored) {
        List<String> names = Names.distinct(stored.getFields().stream()
                .map(field -> Objects.toString(field.getName(), ""))
                .toList());
        var told = new ArrayList<>(stored.getFields());
        for (int i = 0; i < told.size(); i++) {
            ArrowColumn column =
                    ArrowColumn.of(names.get(i), told.get(i).getType()).orElse(null);
            if (column != null) {
                columns.put(i, column);
                FieldType type =
                        new FieldType(true, column.readAs(), told.get(i).getDictionary());
                told.set(i, new org.apache.arrow.vector.types.pojo.Field(names.get(i), type, List.of()));
            } else if (keeps.test(names.get(i))) {
                throw unreadable(names.get(i));
            }
        }
        return new Schema(told, stored.getCustomMetadata());
    }

    private Vector copy(FieldVector source, ArrowColumn column, int count) {
        Vector target = vectorFor(column.readAs());
        DictionaryEncoding encoding = source.getField().getDictionary();
        if (encoding == null) {
            values.append(source, row, count, target);
            return target;
        }
        Vector labels = labelsById.computeIfAbsent(encoding.getId(), id -> {
            FieldVector entries = reader.lookup(id).getVector();
            Vector copied = vectorFor(column.readAs());
            if (entries.getValueCount() > 0) {
                values.append(entries, 0, entries.getValueCount(), copied);
            }
            return copied;
        });
        Vector codes = vectorFor(encoding.getIndexType());
        values.append(source, row, count, codes);
        TypedRows.lookUp(codes, labels, target);
        return target;
    }

    private static Vector vectorFor(ArrowType type) {
        return Vector.of(ArrowTypes.fromArrow(type).orElseThrow());
    }
}
