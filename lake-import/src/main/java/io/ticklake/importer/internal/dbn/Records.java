package io.ticklake.importer.internal.dbn;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Steps through a file's records of market data. It deals itself with those that a live gateway sends between them: symbol
 * mappings, errors, and system messages such as heartbeats. Not thread-safe.
 */
final class Records {
    private static final int ERROR = 0x15;
    private static final int SYMBOL_MAPPING = 0x16;
    private static final int SYSTEM = 0x17;

    private static final int LENGTH_UNIT = 4;
    private static final int HEADER_BYTES = 16;
    private static final int INSTRUMENT_AT = 4;
    private static final int BUFFER_BYTES = 64 << 10;

    /** Holds the current record from {@link #start()} on. */
    final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(LITTLE_ENDIAN);

    private final InputStream input;
    private final Metadata metadata;
    private final Layout mapping;
    private final Layout error;
    private final Layout system;
    private int start;
    private int end;
    private int filled;
    private long number;
    private List<String> notes = List.of();

    Records(InputStream input, Metadata metadata) {
        this.input = input;
        this.metadata = metadata;
        this.mapping = layout("_:s22 text:s22 _:s20", "_:s73 text:s71 _:s16");
        this.error = layout("text:s64", "text:s302 _:u2");
        this.system = layout("text:s64", "text:s303 _:u1");
    }

    /** Moves to the next record of market data; false at the end. */
    boolean next() throws IOException {
        while (nextOfAnyType()) {
            switch (type()) {
                case SYSTEM -> requireLength(system);
                case SYMBOL_MAPPING ->
                    metadata.symbols.add(instrument(), Integer.MIN_VALUE, Integer.MAX_VALUE, textOf(mapping));
                case ERROR -> noteError(textOf(error));
                default -> {
                    return true;
                }
            }
        }
        return false;
    }

    int start() {
        return start;
    }

    void copyTo(ByteBuffer target) {
        target.put(buffer.array(), start, end - start);
    }

    int type() {
        return Byte.toUnsignedInt(buffer.get(start + 1));
    }

    int instrument() {
        return buffer.getInt(start + INSTRUMENT_AT);
    }

    /** The current record's place among those of all types, from 1. */
    long number() {
        return number;
    }

    /** The first error that the file has reported so far, if any. */
    List<String> notes() {
        return notes;
    }

    void requireLength(Layout layout) throws IOException {
        if (end - start != layout.bytes()) {
            throw new IOException(
                    "record " + number + " has " + (end - start) + " bytes, and one of its type has " + layout.bytes());
        }
    }

    private boolean nextOfAnyType() throws IOException {
        start = end;
        if (!holds(1)) {
            return false;
        }
        number++;
        int bytes = Byte.toUnsignedInt(buffer.get(start)) * LENGTH_UNIT;
        if (bytes < HEADER_BYTES) {
            throw new IOException("record " + number + " is shorter than a header");
        } else if (!holds(bytes)) {
            throw new EOFException("it ends within record " + number);
        }
        end = start + bytes;
        return true;
    }

    /** Whether the buffer has so many bytes from the start on, after reading more if need be. */
    private boolean holds(int bytes) throws IOException {
        if (filled - start < bytes) {
            filled -= start;
            System.arraycopy(buffer.array(), start, buffer.array(), 0, filled);
            start = 0;
            end = 0;
            filled += input.readNBytes(buffer.array(), filled, BUFFER_BYTES - filled);
        }
        return filled - start >= bytes;
    }

    private void noteError(String text) {
        if (notes.isEmpty()) {
            notes = List.of("A capture holds an error from the gateway, so records may be missing: "
                    + text.replaceAll("\\p{Cntrl}", "?"));
        }
    }

    private String textOf(Layout layout) throws IOException {
        requireLength(layout);
        return layout.slot("text").readText(buffer, start);
    }

    private Layout layout(String inVersion1, String later) {
        return Layout.parse(
                Layouts.HEADER + (metadata.version == 1 ? inVersion1 : later) + (metadata.tsOut ? " _:u8" : ""));
    }
}
