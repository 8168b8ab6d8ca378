package io.ticklake.parquet.internal.write;

import io.ticklake.Compression;
import io.ticklake.Tuning;
import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.parquet.internal.encoding.BitPacking;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.encoding.DeltaEncoding;
import io.ticklake.parquet.internal.encoding.PlainEncoding;
import io.ticklake.parquet.internal.encoding.RleEncoding;
import io.ticklake.parquet.internal.format.Codecs;
import io.ticklake.parquet.internal.format.StoredColumn;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Turns the pages of a column chunk into bytes, and chooses how. Reusable; not thread-safe. */
final class PageEncoder {
    /** Every query must read a chunk's whole dictionary, so one of numbers usually stays near the size of a page. */
    private static final int SMALL_DICTIONARY = 4096;

    /** For text, and for floating point that is tuned for speed: its only other compact form needs a codec. */
    private static final int LARGE_DICTIONARY = 1 << 16;

    private static final int SAMPLE_PAGES = 4;
    private static final int DICTIONARY_SAMPLE_BYTES = SMALL_DICTIONARY * Long.BYTES;

    private final ChunkValues chunk;
    private final Codecs codecs;
    private final Tuning tuning;
    private final LongDictionary dictionary = new LongDictionary();
    private final ByteSink body = new ByteSink();
    private final ByteSink sample = new ByteSink();
    private long[] codes = {};

    /** A way to store a chunk, and its cost: the bytes of its sampled pages, doubled for speed if they are compressed. */
    record Choice(Encoding encoding, Compression compression, double cost) {}

    PageEncoder(ChunkValues chunk, Codecs codecs, Tuning tuning) {
        this.tuning = tuning;
        this.chunk = chunk;
        this.codecs = codecs;
    }

    /** Tries a dictionary, and the type's own encoding, on a few pages of the loaded chunk and takes the cheaper. */
    Choice choose(StoredColumn column, Compression compression) {
        boolean integers = column.physical() == Type.INT32 || column.physical() == Type.INT64;
        Choice direct = measure(column, integers ? Encoding.DELTA_BINARY_PACKED : Encoding.PLAIN, compression);
        int count = chunk.start(chunk.pages());
        if (codes.length < count) {
            codes = new long[count];
        }
        boolean large = column.isByteArray() || (tuning == Tuning.SPEED && !integers);
        int maxEntries = Math.min(count / 2, large ? LARGE_DICTIONARY : SMALL_DICTIONARY);
        if (column.physical() == Type.BOOLEAN
                || maxEntries == 0
                || !dictionary.build(chunk.values(), count, maxEntries, codes)) {
            return direct;
        }
        Choice coded = measure(column, Encoding.RLE_DICTIONARY, compression);
        // Text takes a dictionary even where compression would make it as small, since codes decode far faster.
        return column.isByteArray() || coded.cost <= direct.cost ? coded : direct;
    }

    /** Takes an encoding and a codec whether or not they pay. */
    Choice impose(Encoding encoding, Compression compression) {
        if (encoding == Encoding.RLE_DICTIONARY) {
            int count = chunk.start(chunk.pages());
            codes = codes.length < count ? new long[count] : codes;
            dictionary.build(chunk.values(), count, Math.max(1, count), codes);
        }
        return new Choice(encoding, compression, 0);
    }

    int dictionarySize() {
        return dictionary.size();
    }

    /** The dictionary page, before compression; valid until the next call. */
    ByteSink dictionaryBody(StoredColumn column) {
        body.truncate(0);
        writePlain(column, dictionary.entries(), 0, dictionary.size());
        return body;
    }

    /** A data page of version 1, before compression; valid until the next call. */
    ByteSink dataBody(StoredColumn column, Encoding encoding, int page) {
        body.truncate(0);
        if (column.column().nullable()) {
            body.writeInt(0);
            chunk.writeLevels(page, body);
            body.setInt(0, body.size() - Integer.BYTES);
        }
        int from = chunk.start(page);
        int count = chunk.count(page);
        switch (encoding) {
            case DELTA_BINARY_PACKED ->
                DeltaEncoding.encode(chunk.values(), from, count, column.physical() == Type.INT32, body);
            case RLE_DICTIONARY -> {
                long bits = 1;
                for (int i = from; i < from + count; i++) {
                    bits |= codes[i];
                }
                body.write(BitPacking.widthOf(bits));
                RleEncoding.encode(codes, from, count, BitPacking.widthOf(bits), body);
            }
            default -> writePlain(column, chunk.values(), from, count);
        }
        return body;
    }

    private Choice measure(StoredColumn column, Encoding encoding, Compression compression) {
        int samples = Math.min(SAMPLE_PAGES, chunk.pages());
        double plain = 0;
        double compressed = 0;
        for (int i = 0; i < samples; i++) {
            plain += dataBody(column, encoding, (int) ((long) i * chunk.pages() / samples))
                    .size();
            compressed += compressedSize(compression);
        }
        if (encoding == Encoding.RLE_DICTIONARY) {
            double share = (double) samples / chunk.pages();
            int bytes = dictionaryBody(column).size();
            body.truncate(Math.min(bytes, DICTIONARY_SAMPLE_BYTES));
            plain += share * bytes;
            compressed += share * bytes * compressedSize(compression) / body.size();
        }
        // A codec takes time on every read, so it has to save half of the bytes for speed, and 8% even for size.
        boolean worthwhile = compressed <= (tuning == Tuning.SPEED ? 0.5 : 0.92) * plain;
        return worthwhile
                ? new Choice(encoding, compression, tuning == Tuning.SPEED ? 2 * compressed : compressed)
                : new Choice(encoding, Compression.NONE, plain);
    }

    private int compressedSize(Compression compression) {
        sample.truncate(0);
        codecs.compress(compression, body.array(), 0, body.size(), sample);
        return sample.size();
    }

    private void writePlain(StoredColumn column, long[] values, int from, int count) {
        if (!column.isByteArray()) {
            PlainEncoding.encode(values, from, count, column.plainBits(), body);
            return;
        }
        BytesPool pool = chunk.pool();
        for (int i = from; i < from + count; i++) {
            int id = (int) values[i];
            if (column.fixedLength() > 0) {
                body.write(WideDecimals.toTwosComplement(pool.bytes(), pool.start(id)), 0, WideDecimals.BYTES);
            } else {
                body.writeInt(pool.length(id));
                body.write(pool.bytes(), pool.start(id), pool.length(id));
            }
        }
    }
}
