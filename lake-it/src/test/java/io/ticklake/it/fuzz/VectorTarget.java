package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.TableSpec;
import io.ticklake.it.Rows;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/** An input is a deletion vector of a table's only file, framed with the right length and checksum. */
final class VectorTarget implements Target {
    private static final String VECTOR = "t/ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin";
    private static final int ROWS = 200;
    private static final int DELETED = 6;

    private final Map<String, byte[]> sound;

    VectorTarget() {
        ObjectStore store = Stores.memory();
        try (Lake lake = Samples.open(store)) {
            lake.createTable(
                            Samples.TABLE,
                            TableSpec.trades()
                                    .fileOptions(
                                            FileOptions.DEFAULTS.pageRows(16).sliceRows(64)))
                    .append(rows -> IntStream.range(0, ROWS)
                            .forEach(i -> rows.tick(Instant.EPOCH.plusSeconds(i), "BAGO")
                                    .set("price", 1.5)
                                    .set("size", i)));
        }
        sound = Samples.objectsOf(store);
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.of(RoaringBitmap.bitmapOf(3, 4, 7, 63, 64, 199), RoaringBitmap.bitmapOfRange(60, 60 + DELETED))
                .map(bitmap -> {
                    bitmap.runOptimize();
                    ByteBuffer bytes = ByteBuffer.allocate(16 + bitmap.serializedSizeInBytes())
                            .order(ByteOrder.LITTLE_ENDIAN);
                    bitmap.serialize(bytes.putInt(1681511377).putLong(1).putInt(0));
                    return bytes.array();
                })
                .toList();
    }

    @Override
    public void read(byte[] input) {
        read(input, input.length);
    }

    /** Reads the table while its log gives the vector this length. */
    void read(byte[] vector, int claimedBytes) {
        CRC32 crc = new CRC32();
        crc.update(vector);
        String add = new String(sound.get("t/_delta_log/00000000000000000001.json"), UTF_8)
                .lines()
                .filter(line -> line.startsWith("{\"add\""))
                .findFirst()
                .orElseThrow();
        String descriptor =
                "\"deletionVector\":{\"storageType\":\"u\",\"pathOrInlineDv\":\"ab^-aqEH.-t@S}K{vb[*k^\",\"offset\":1,\"sizeInBytes\":"
                        + claimedBytes + ",\"cardinality\":" + DELETED + "},";
        Map<String, byte[]> objects = new HashMap<>(sound);
        objects.put(
                VECTOR,
                ByteBuffer.allocate(vector.length + 9)
                        .put((byte) 1)
                        .putInt(vector.length)
                        .put(vector)
                        .putInt((int) crc.getValue())
                        .array());
        objects.put(
                "t/_delta_log/00000000000000000002.json",
                (add.replace("{\"add\"", "{\"remove\"") + "\n" + add.replace("\"path\"", descriptor + "\"path\""))
                        .getBytes(UTF_8));
        try (Lake lake = Samples.open(Samples.storeOf(objects))) {
            assertThat(Rows.replayed(lake.scan(Samples.TABLE))).hasSize(ROWS - DELETED);
        }
    }
}
