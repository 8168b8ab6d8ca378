package io.ticklake.importer;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes a DBN file field by field, with no code of the decoder. */
final class DbnFile {
    /** How long before its receipt each event happened, and how long after it the gateway sent it. */
    static final long DELAY_NANOS = 5;

    private final ByteBuffer bytes = ByteBuffer.allocate(1 << 20).order(LITTLE_ENDIAN);
    private final int version;
    private final boolean tsOut;
    private final int symbolBytes;

    /** Dates are written as 20250314, and the end is not included. */
    record Mapped(String symbol, int instrument, int startDate, int endDate) {}

    DbnFile(int version, boolean tsOut, Mapped... mappings) {
        this.version = version;
        this.tsOut = tsOut;
        this.symbolBytes = version == 1 ? 22 : 71;
        text("DBN", 3).put((byte) version).putInt(0);
        text("GLBX.MDP3", 16).putShort((short) -1).putLong(0).putLong(-1).putLong(0);
        if (version == 1) {
            bytes.putLong(-1);
        }
        bytes.put((byte) 1).put((byte) 0).put((byte) (tsOut ? 1 : 0)).putShort((short)
                (version == 1 ? 0 : symbolBytes));
        bytes.position(108).putInt(0).putInt(1);
        text("ES", symbolBytes).putInt(0).putInt(0).putInt(mappings.length);
        for (Mapped mapping : mappings) {
            text(mapping.symbol, symbolBytes)
                    .putInt(1)
                    .putInt(mapping.startDate)
                    .putInt(mapping.endDate);
            text(Integer.toString(mapping.instrument), symbolBytes);
        }
        bytes.position(version < 3 ? bytes.position() : (bytes.position() + 7) & -8);
        bytes.putInt(4, bytes.position() - 8);
    }

    DbnFile order(int instrument, long received, char action, long price, long id) {
        header(56, 0xA0, instrument, received - DELAY_NANOS)
                .putLong(id)
                .putLong(price)
                .putInt(3);
        bytes.put((byte) 130).put((byte) 2).put((byte) action).put((byte) 'B');
        bytes.putLong(received).putInt(-7).putInt(-2);
        return end(received);
    }

    DbnFile bar(int type, int instrument, long start) {
        header(56, type, instrument, start);
        bytes.putLong(2_000_000_000L)
                .putLong(4_000_000_000L)
                .putLong(1_000_000_000L)
                .putLong(3_000_000_000L)
                .putLong(9);
        return end(start);
    }

    DbnFile mapping(int instrument, String symbol) {
        header(version == 1 ? 80 : 176, 0x16, instrument, 0);
        int stypeBytes = version == 1 ? 0 : 1;
        text("", stypeBytes);
        text("ES.FUT", symbolBytes + stypeBytes);
        text(symbol, symbolBytes + (version == 1 ? 4 : 0)).putLong(-1).putLong(-1);
        return end(0);
    }

    /** An error is of type 0x15, and a system message of 0x17. */
    DbnFile message(int type, String message) {
        header(version == 1 ? 80 : 320, type, 0, 0);
        text(message, version == 1 ? 64 : 304);
        return end(0);
    }

    byte[] bytes() {
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private ByteBuffer header(int length, int type, int instrument, long time) {
        bytes.put((byte) (length / 4 + (tsOut ? 2 : 0))).put((byte) type);
        return bytes.putShort((short) 1).putInt(instrument).putLong(time);
    }

    private DbnFile end(long received) {
        if (tsOut) {
            bytes.putLong(received + DELAY_NANOS);
        }
        return this;
    }

    private ByteBuffer text(String value, int width) {
        return bytes.put(Arrays.copyOf(value.getBytes(US_ASCII), width));
    }
}
