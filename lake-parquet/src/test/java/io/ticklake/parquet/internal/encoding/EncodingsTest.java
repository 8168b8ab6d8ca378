package io.ticklake.parquet.internal.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.CorruptDataException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForInteger;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.plain.BooleanPlainValuesReader;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesReader;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What we encode parquet-java decodes, and the reverse, at every width and around every group's edge. */
class EncodingsTest {
    private static final int[] COUNTS = {
        1, 2, 7, 8, 9, 31, 32, 33, 34, 63, 64, 65, 127, 128, 129, 130, 257, 503, 504, 505, 1100
    };
    private static final HeapByteBufferAllocator HEAP = new HeapByteBufferAllocator();

    /** Values start this far into their array, and pages this far into theirs. */
    private static final int OFFSET = 3;

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {32, 64})
    void deltas(int bits) throws IOException {
        for (int width = 0; width <= bits; width++) {
            for (int count : COUNTS) {
                long[] values = walk(count, width, bits);
                ByteSink sink = new ByteSink();
                DeltaEncoding.encode(shifted(values), OFFSET, count, bits == 32, sink);
                assertSame(width, read(new DeltaBinaryPackingValuesReader(), sink, count, bits), values);

                // Other writers choose other blocks, such as DuckDB's 2,048 values in 8 miniblocks.
                int block = new int[] {128, 256, 2048}[random.nextInt(3)];
                int miniblocks = block == 2048 ? 8 : 4;
                ByteSource theirs = write(
                        bits == 32
                                ? new DeltaBinaryPackingValuesWriterForInteger(block, miniblocks, 64, 1 << 16, HEAP)
                                : new DeltaBinaryPackingValuesWriterForLong(block, miniblocks, 64, 1 << 16, HEAP),
                        values,
                        bits);
                long[] decoded = new long[count];
                DeltaEncoding.decode(theirs, decoded, count);
                assertSame(
                        width,
                        LongStream.of(decoded)
                                .map(value -> bits == 32 ? (int) value : value)
                                .toArray(),
                        values);
                assertThat(theirs.remaining()).as("bytes left for what follows").isZero();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 12, 70})
    void runsAndPackedGroups(int longestRun) throws IOException {
        for (int width = 0; width <= 32; width++) {
            for (int count : COUNTS) {
                long[] values = runs(count, width, longestRun);
                ByteSink sink = new ByteSink();
                RleEncoding.encode(shifted(values), OFFSET, count, width, sink);
                var reader = new RunLengthBitPackingHybridDecoder(
                        width, new ByteArrayInputStream(sink.array(), 0, sink.size()));
                var writer = new RunLengthBitPackingHybridEncoder(width, 64, 1 << 16, HEAP);
                long[] read = new long[count];
                for (int i = 0; i < count; i++) {
                    read[i] = Integer.toUnsignedLong(reader.readInt());
                    writer.writeInt((int) values[i]);
                }
                assertSame(width, read, values);

                int[] decoded = new int[count];
                RleEncoding.decode(sourceOf(writer.toBytes()), width, decoded, count);
                assertSame(
                        width,
                        IntStream.of(decoded).mapToLong(Integer::toUnsignedLong).toArray(),
                        values);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 32, 64})
    void plain(int bits) throws IOException {
        for (int count : COUNTS) {
            long[] values = bits == 1 ? runs(count, 1, 1) : walk(count, bits, bits);
            ByteSink sink = new ByteSink();
            PlainEncoding.encode(shifted(values), OFFSET, count, bits, sink);
            ValuesReader reader = bits == 1
                    ? new BooleanPlainValuesReader()
                    : bits == 32
                            ? new PlainValuesReader.IntegerPlainValuesReader()
                            : new PlainValuesReader.LongPlainValuesReader();
            assertSame(bits, read(reader, sink, count, bits), values);

            long[] decoded = new long[count];
            ValuesWriter writer = bits == 1 ? new BooleanPlainValuesWriter() : new PlainValuesWriter(64, 1 << 16, HEAP);
            PlainEncoding.decode(write(writer, values, bits), bits, decoded, count);
            assertSame(bits, decoded, values);
        }
    }

    @Test
    void aPageThatIsCutShortIsRefused() {
        ByteSink sink = new ByteSink();
        DeltaEncoding.encode(walk(200, 13, 64), 0, 200, false, sink);
        for (int length = 0; length < sink.size(); length++) {
            ByteSource cut = new ByteSource().point(sink.array(), 0, length);
            assertThatThrownBy(() -> DeltaEncoding.decode(cut, new long[200], 200))
                    .isInstanceOf(CorruptDataException.class);
        }
    }

    /** Steps of up to {@code width} bits from anywhere, so that sums wrap. */
    private long[] walk(int count, int width, int bits) {
        long least = random.nextInt(100) - 50;
        return LongStream.iterate(random.nextLong(), value -> value + least + unsigned(width))
                .limit(count)
                .map(value -> bits == 32 ? (int) value : value)
                .toArray();
    }

    private long[] runs(int count, int width, int longestRun) {
        long[] values = new long[count];
        for (int from = 0; from < count; ) {
            int to = Math.min(count, from + 1 + random.nextInt(longestRun));
            Arrays.fill(values, from, to, unsigned(width));
            from = to;
        }
        return values;
    }

    private long unsigned(int width) {
        return width == 0 ? 0 : random.nextLong() >>> (64 - width);
    }

    private static long[] shifted(long[] values) {
        long[] shifted = new long[OFFSET + values.length + 1];
        Arrays.fill(shifted, -1);
        System.arraycopy(values, 0, shifted, OFFSET, values.length);
        return shifted;
    }

    private static long[] read(ValuesReader reader, ByteSink page, int count, int bits) throws IOException {
        reader.initFromPage(count, ByteBufferInputStream.wrap(ByteBuffer.wrap(page.array(), 0, page.size())));
        return LongStream.range(0, count)
                .map(i -> bits == 1
                        ? (reader.readBoolean() ? 1 : 0)
                        : bits == 32 ? reader.readInteger() : reader.readLong())
                .toArray();
    }

    private static ByteSource write(ValuesWriter writer, long[] values, int bits) throws IOException {
        for (long value : values) {
            switch (bits) {
                case 1 -> writer.writeBoolean(value == 1);
                case 32 -> writer.writeInteger((int) value);
                default -> writer.writeLong(value);
            }
        }
        return sourceOf(writer.getBytes());
    }

    /** Surrounded by set bits, which a decoder may load but must not use. */
    private static ByteSource sourceOf(BytesInput encoded) throws IOException {
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        encoded.writeAllTo(page);
        byte[] padded = new byte[OFFSET + page.size() + ByteSource.PADDING];
        Arrays.fill(padded, (byte) -1);
        System.arraycopy(page.toByteArray(), 0, padded, OFFSET, page.size());
        return new ByteSource().point(padded, OFFSET, page.size());
    }

    private static void assertSame(int width, long[] actual, long[] expected) {
        assertThat(Arrays.mismatch(actual, expected))
                .as("the first wrong one of %d values, %d bits wide", expected.length, width)
                .isEqualTo(-1);
    }
}
