package io.ticklake.parquet.internal.read;

import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.encoding.ByteSource;
import io.ticklake.parquet.internal.encoding.DeltaEncoding;
import io.ticklake.parquet.internal.encoding.PlainEncoding;
import io.ticklake.parquet.internal.encoding.RareEncodings;
import io.ticklake.parquet.internal.encoding.RleEncoding;
import io.ticklake.parquet.internal.format.StoredColumn;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Decodes the values of one page, without its nulls, into an empty vector. Reusable; not thread-safe. */
final class ValueDecoder {

    private final ByteSink rewritten = new ByteSink();
    private final ValueConverter converter = new ValueConverter();
    private long[] words = {};
    private int[] codes = {};

    /** Decodes any encoding but the dictionary's. */
    void decode(StoredColumn column, Encoding encoding, ByteSource source, int count, Vector target) {
        rewritten.truncate(0);
        switch (encoding) {
            case PLAIN, DELTA_BINARY_PACKED, RLE -> {}
            case BYTE_STREAM_SPLIT ->
                RareEncodings.joinStreams(source, column.plainBits() / Byte.SIZE, count, rewritten);
            case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
                RareEncodings.expandByteArrays(
                        source,
                        encoding == Encoding.DELTA_BYTE_ARRAY,
                        column.physical() == Type.BYTE_ARRAY,
                        count,
                        rewritten);
            default -> throw new UnsupportedFeatureException("the " + encoding + " encoding is not supported");
        }
        if (rewritten.size() > 0) {
            source.point(rewritten.array(), 0, rewritten.size());
        }
        if (column.isByteArray()) {
            decodeByteArrays(column, source, count, target);
        } else if (encoding == Encoding.RLE) {
            source.readInt();
            target.extend(count);
            RleEncoding.decode(source, 1, ((IntVector) target).values(), count);
        } else {
            decodeWords(column, encoding, source, count, target);
        }
    }

    /** Decodes dictionary codes. Text is not copied: the target shares the dictionary's pool. */
    void lookUp(Vector dictionary, ByteSource source, int count, Vector target) {
        if (target instanceof BytesVector text) {
            text.share(((BytesVector) dictionary).pool());
            text.extend(count);
            RleEncoding.decodeCodes(source, source.readByte(), text.ids(), count, dictionary.size());
        } else {
            codes = codes.length < count ? new int[count] : codes;
            RleEncoding.decodeCodes(source, source.readByte(), codes, count, dictionary.size());
            target.gather(dictionary, codes, 0, count, 0);
        }
    }

    private void decodeWords(StoredColumn column, Encoding encoding, ByteSource source, int count, Vector target) {
        target.extend(count);
        if (!(target instanceof LongVector) && words.length < count) {
            words = new long[count];
        }
        long[] values = target instanceof LongVector longs ? longs.values() : words;
        if (encoding == Encoding.DELTA_BINARY_PACKED) {
            DeltaEncoding.decode(source, values, count);
        } else {
            PlainEncoding.decode(source, column.plainBits(), values, count);
        }
        if (target instanceof IntVector ints) {
            int[] narrow = ints.values();
            for (int i = 0; i < count; i++) {
                narrow[i] = (int) values[i];
            }
        } else if (target instanceof BytesVector wide) {
            for (int i = 0; i < count; i++) {
                wide.ids()[i] = converter.poolUnsigned(values[i], wide.pool());
            }
        } else if (column.physical() == Type.INT32) {
            long mask = column.conversion() == StoredColumn.Conversion.UNSIGNED_32 ? 0xffffffffL : -1L;
            for (int i = 0; i < count; i++) {
                values[i] = (long) (int) values[i] & mask;
            }
        } else if (column.conversion() == StoredColumn.Conversion.MILLIS_TO_MICROS) {
            for (int i = 0; i < count; i++) {
                values[i] = Math.multiplyExact(values[i], 1000);
            }
        }
    }

    private void decodeByteArrays(StoredColumn column, ByteSource source, int count, Vector target) {
        byte[] bytes = source.array();
        for (int i = 0; i < count; i++) {
            int length = column.physical() == Type.BYTE_ARRAY ? source.readInt() : column.plainBits() / Byte.SIZE;
            int start = source.take(length);
            switch (column.conversion()) {
                case INT96 -> converter.addInt96(bytes, start, (LongVector) target);
                case FLOAT16 -> converter.addFloat16(bytes, start, (IntVector) target);
                case BIG_ENDIAN_DECIMAL -> converter.addDecimal(bytes, start, length, target);
                default -> {
                    BytesVector text = (BytesVector) target;
                    text.addId(text.pool().add(bytes, start, length));
                }
            }
        }
    }
}
