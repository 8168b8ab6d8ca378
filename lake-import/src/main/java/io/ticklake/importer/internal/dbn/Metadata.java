package io.ticklake.importer.internal.dbn;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.ticklake.error.UnsupportedFeatureException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;

/**
 * The start of a DBN file.
 *
 * <pre>
 * "DBN", version:1, length of the rest:4
 * dataset:16, schema:2, start:8, end:8, limit:8
 * version 1: record count:8, stype_in:1, stype_out:1, ts_out:1, unused:47
 * later:     stype_in:1, stype_out:1, ts_out:1, bytes of a symbol:2, unused:53
 * schema definition, symbols, partial symbols, symbols not found: each a count:4 and its items
 * mappings: a count:4; for each a symbol, a count:4, and intervals of start date:4, end date:4 and a symbol
 * </pre>
 */
final class Metadata {
    private static final int PRELUDE_BYTES = 8;
    private static final int FIXED_BYTES = 100;
    private static final int SCHEMA_AT = 16;
    private static final int AFTER_LIMIT = 42;
    private static final int SYMBOL_BYTES_1 = 22;
    private static final int SYMBOL_LISTS = 3;
    private static final int STYPE_INSTRUMENT_ID = 0;

    final int version;

    /** The number of the schema, which is no record's type. */
    final int schema;

    final boolean tsOut;
    final Symbols symbols = new Symbols();

    private final InputStream input;
    private final int symbolBytes;
    private long remaining = PRELUDE_BYTES;

    /** Leaves the input at the first record. */
    Metadata(InputStream input) throws IOException {
        this.input = input;
        ByteBuffer prelude = next(PRELUDE_BYTES);
        this.version = prelude.get(3);
        if (version < 1 || version > Layouts.LATEST_VERSION) {
            throw new UnsupportedFeatureException(
                    "it is DBN of version " + version + ", and versions 1 to " + Layouts.LATEST_VERSION + " are read");
        }
        remaining = Integer.toUnsignedLong(prelude.getInt(4));
        ByteBuffer fixed = next(FIXED_BYTES);
        this.schema = Short.toUnsignedInt(fixed.getShort(SCHEMA_AT));
        fixed.position(AFTER_LIMIT + (version == 1 ? Long.BYTES : 0));
        boolean fromIds = fixed.get() == STYPE_INSTRUMENT_ID;
        boolean toIds = fixed.get() == STYPE_INSTRUMENT_ID;
        this.tsOut = fixed.get() != 0;
        this.symbolBytes = version == 1 ? SYMBOL_BYTES_1 : Short.toUnsignedInt(fixed.getShort());
        skip(count());
        for (int list = 0; list < SYMBOL_LISTS; list++) {
            skip(count() * symbolBytes);
        }
        if (fromIds || toIds) {
            readMappings(toIds);
        }
        skip(remaining);
    }

    private void readMappings(boolean toIds) throws IOException {
        for (long mappings = count(); mappings > 0; mappings--) {
            String requested = symbol();
            for (long intervals = count(); intervals > 0; intervals--) {
                int start = epochDay();
                int end = epochDay();
                String resolved = symbol();
                // Old files list the days on which a symbol had no instrument.
                if (!resolved.isEmpty()) {
                    symbols.add(instrumentId(toIds ? resolved : requested), start, end, toIds ? requested : resolved);
                }
            }
        }
    }

    private static int instrumentId(String text) throws IOException {
        try {
            return Integer.parseUnsignedInt(text);
        } catch (NumberFormatException e) {
            throw new IOException("its metadata maps a symbol to something that is no instrument's id", e);
        }
    }

    private int epochDay() throws IOException {
        int digits = next(Integer.BYTES).getInt();
        try {
            return (int) LocalDate.of(digits / 10_000, digits / 100 % 100, digits % 100)
                    .toEpochDay();
        } catch (DateTimeException e) {
            throw new IOException("its metadata has the date " + digits, e);
        }
    }

    private String symbol() throws IOException {
        return new Layout.Slot('s', 0, symbolBytes).readText(next(symbolBytes), 0);
    }

    private long count() throws IOException {
        return Integer.toUnsignedLong(next(Integer.BYTES).getInt());
    }

    private ByteBuffer next(int bytes) throws IOException {
        claim(bytes);
        byte[] read = input.readNBytes(bytes);
        if (read.length < bytes) {
            throw new EOFException("it ends within its metadata");
        }
        return ByteBuffer.wrap(read).order(LITTLE_ENDIAN);
    }

    /** By reading, since a file's stream can skip past its end. */
    private void skip(long bytes) throws IOException {
        for (long left = bytes; left > 0; left -= Short.MAX_VALUE) {
            next((int) Math.min(left, Short.MAX_VALUE));
        }
    }

    private void claim(int bytes) throws IOException {
        remaining -= bytes;
        if (remaining < 0) {
            throw new IOException("its metadata is longer than it says");
        }
    }
}
