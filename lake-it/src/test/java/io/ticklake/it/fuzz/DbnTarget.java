package io.ticklake.it.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.importer.internal.dbn.DbnSource;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Databento's DBN. A file that is read ends with a whole record, and each record of market data gives one full row. */
final class DbnTarget implements Target {
    private static final int ERROR = 0x15;
    private static final int SYMBOL_MAPPING = 0x16;
    private static final int SYSTEM = 0x17;
    private static final long MARCH_14_NANOS = 1_741_959_000_000_000_000L;

    /** A type of record, and its bytes in versions 1 to 3. */
    private static final int[][] TYPES = {
        {0xA0, 56, 56, 56}, {0x00, 48, 48, 48}, {0x01, 80, 80, 80}, {0x0A, 368, 368, 368}, {0xC3, 80, 80, 80},
        {0xB1, 80, 80, 80}, {0xC0, 80, 80, 80}, {0x12, 40, 40, 40}, {0x14, 112, 112, 112}, {0x20, 56, 56, 56},
        {0x18, 64, 64, 80}, {0x13, 360, 400, 520}
    };

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (int version = 1; version <= 3; version++) {
            for (int[] type : TYPES) {
                seeds.add(file(version, type[0], type[version], seeds.size() % 5 == 0));
            }
        }
        return seeds;
    }

    @Override
    public void read(byte[] input) {
        long rows = 0;
        try (Source source =
                new DbnSource(new ByteArrayInputStream(input), new Settings(Preset.NONE, Map.of(), ""), () -> 0)) {
            for (Supplier<RawRows> next; (next = source.next()) != null; ) {
                RawRows piece = next.get();
                for (int field = 0; field < source.fields().size(); field++) {
                    assertThat(piece.vector(field).size()).isEqualTo(piece.size());
                }
                assertThat(piece.cells(piece.size() - 1)).hasSameSizeAs(source.fields());
                rows += piece.size();
            }
        } catch (IOException e) {
            throw FileErrors.named("input", e);
        }
        int at = 8 + ByteBuffer.wrap(input).order(LITTLE_ENDIAN).getInt(4);
        for (; at < input.length; at += 4 * Byte.toUnsignedInt(input[at])) {
            rows -= input[at + 1] < ERROR || input[at + 1] > SYSTEM ? 1 : 0;
        }
        assertThat(at).isEqualTo(input.length);
        assertThat(rows).isZero();
    }

    /** One mapping and two records. A live capture has the gateway's own records between them. */
    private static byte[] file(int version, int type, int recordBytes, boolean live) {
        int symbolBytes = version == 1 ? 22 : 71;
        int tsOutBytes = live ? 8 : 0;
        ByteBuffer file = ByteBuffer.allocate(4096).order(LITTLE_ENDIAN);
        file.put("DBN".getBytes(US_ASCII)).put((byte) version).position(version == 1 ? 58 : 50);
        file.put((byte) 1).put((byte) 0).put((byte) (live ? 1 : 0)).putShort((short) symbolBytes);
        file.position(124).putInt(1).put(Arrays.copyOf("ESH5".getBytes(US_ASCII), symbolBytes));
        file.putInt(1).putInt(20250314).putInt(20250315).put(Arrays.copyOf("7".getBytes(US_ASCII), symbolBytes));
        file.putInt(4, file.position() - 8);
        addRecord(file, type, recordBytes + tsOutBytes);
        if (live) {
            addRecord(file, SYMBOL_MAPPING, (version == 1 ? 80 : 176) + tsOutBytes);
            addRecord(file, ERROR, (version == 1 ? 80 : 320) + tsOutBytes);
            addRecord(file, SYSTEM, (version == 1 ? 80 : 320) + tsOutBytes);
        }
        addRecord(file, type, recordBytes + tsOutBytes);
        return Arrays.copyOf(file.array(), file.position());
    }

    private static void addRecord(ByteBuffer file, int type, int bytes) {
        file.put((byte) (bytes / 4)).put((byte) type).putShort((short) 1).putInt(7);
        for (int at = 8; at < bytes; at += Long.BYTES) {
            file.putLong(MARCH_14_NANOS);
        }
    }
}
