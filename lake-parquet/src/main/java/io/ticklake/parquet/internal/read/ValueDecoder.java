package io.ticklake.parquet.internal.read;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.WideDecimals;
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
    /** Names for the arrays that are replaced as they grow. */
    private enum Scratch {
        WORDS,
        CODES,
        LENGTHS
    }

    private final ByteSink rewritten = new ByteSink();
    private final ValueConverter converter = new ValueConverter();
    private final PageMemory memory;
    private long[] words = {};
    private int[] codes = {};

    ValueDecoder(PageMemory memory) {
        this.memory = memory;
    }

    /** Replaces the target's rows by a dictionary's entries. */
    void decodeDictionary(StoredColumn column, ByteSource source, int entries, Vector target) {
        long leastBits = column.physical() == Type.BYTE_ARRAY ? Integer.SIZE : column.plainBits();
        if (entries < 0 || entries * leastBits > (long) source.remaining() * Byte.SIZE) {
            throw new CorruptDataException(
                    "its dictionary claims " + entries + " entries in " + source.remaining() + " bytes");
        }
        memory.requireRows(target, entries);
        target.clear();
        decode(column, Encoding.PLAIN, source, entries, target);
    }

    /** Decodes any encoding but the dictionary's. The caller has counted the target's rows as page memory. */
    void decode(StoredColumn column, Encoding encoding, ByteSource source, int count, Vector target) {
        if (!suits(encoding, column.physical())) {
            throw new CorruptDataException(column.physical() + " cannot be in the " + encoding + " encoding");
        }
        rewriteAsPlain(column, encoding, source, count);
        if (target instanceof BytesVector text) {
            boolean numbers = WideDecimals.isWide(text.type());
            memory.requireEntries(text, count, numbers ? (long) count * WideDecimals.BYTES : source.remaining());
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
            if (codes.length < count) {
                memory.require(Scratch.CODES, (long) count * Integer.BYTES);
                codes = new int[count];
            }
            RleEncoding.decodeCodes(source, source.readByte(), codes, count, dictionary.size());
            target.gather(dictionary, codes, 0, count, 0);
        }
    }

    private static boolean suits(Encoding encoding, Type physical) {
        return switch (encoding) {
            case PLAIN -> true;
            case RLE -> physical == Type.BOOLEAN;
            case DELTA_BINARY_PACKED -> physical == Type.INT32 || physical == Type.INT64;
            case DELTA_LENGTH_BYTE_ARRAY -> physical == Type.BYTE_ARRAY;
            case DELTA_BYTE_ARRAY -> physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
            case BYTE_STREAM_SPLIT -> physical != Type.BYTE_ARRAY && physical != Type.BOOLEAN;
            default -> throw new UnsupportedFeatureException("the " + encoding + " encoding is not supported");
        };
    }

    /** Points the source at a PLAIN copy of values in one of the {@link RareEncodings}. */
    private void rewriteAsPlain(StoredColumn column, Encoding encoding, ByteSource source, int count) {
        rewritten.truncate(0);
        if (encoding == Encoding.BYTE_STREAM_SPLIT) {
            requireRewritten(source.remaining());
            RareEncodings.joinStreams(source, column.plainBits() / Byte.SIZE, count, rewritten);
        } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY || encoding == Encoding.DELTA_BYTE_ARRAY) {
            memory.require(Scratch.LENGTHS, 2L * count * Long.BYTES);
            RareEncodings.expandByteArrays(
                    source,
                    encoding == Encoding.DELTA_BYTE_ARRAY,
                    column.physical() == Type.BYTE_ARRAY,
                    count,
                    this::requireRewritten,
                    rewritten);
        } else {
            return;
        }
        source.point(rewritten.array(), 0, rewritten.size());
    }

    private void requireRewritten(long bytes) {
        memory.require(rewritten, ByteSink.capacityFor(bytes));
    }

    private void decodeWords(StoredColumn column, Encoding encoding, ByteSource source, int count, Vector target) {
        target.extend(count);
        if (!(target instanceof LongVector) && words.length < count) {
            memory.require(Scratch.WORDS, (long) count * Long.BYTES);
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
