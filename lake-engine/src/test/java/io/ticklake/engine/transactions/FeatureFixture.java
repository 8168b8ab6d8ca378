package io.ticklake.engine.transactions;

import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.SourceOptions;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.internal.batch.Batch;
import io.ticklake.txlog.internal.action.Json;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/** A table of ours with small row groups, and the commits by which Spark uses Delta's newer features on it. */
abstract class FeatureFixture extends TableFixture {
    private static final String Z85_DIGITS =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";

    @Override
    TableSpec spec() {
        return Tick.SPEC.fileOptions(FileOptions.DEFAULTS.sliceRows(50).pageRows(8));
    }

    static String protocol(String... features) {
        return Json.print(Map.of(
                "protocol",
                Json.object(
                        "minReaderVersion",
                        3,
                        "minWriterVersion",
                        7,
                        "readerFeatures",
                        List.of(features),
                        "writerFeatures",
                        List.of(features))));
    }

    /** The same lake, with a replay cache. */
    Lake cachedLake(Path folder) {
        return TickLake.open(memory, LakeOptions.defaults().clock(clock).replayCache(folder, 1 << 30));
    }

    /** Deletes ticks by giving each file that has one a new vector. Those that are not inline share a file, whose key it returns. */
    String deleteByVector(boolean inline, LongPredicate ids) {
        UUID uuid = UUID.randomUUID();
        ByteBuffer file = ByteBuffer.allocate(1 << 16).put((byte) 1);
        List<String> lines = new ArrayList<>();
        Set<Long> before = expected.stream().map(Tick::id).collect(Collectors.toSet());
        expected.removeIf(tick -> ids.test(tick.id()));
        for (Map<String, Object> add : liveAdds()) {
            List<Long> stored = idsIn("t/" + add.get("path"));
            if (stored.stream().noneMatch(id -> before.contains(id) && ids.test(id))) {
                continue;
            }
            int[] rows = IntStream.range(0, stored.size())
                    .filter(row -> ids.test(stored.get(row)) || !before.contains(stored.get(row)))
                    .toArray();
            byte[] vector = vectorOf(rows);
            lines.add(Json.print(Map.of("remove", add)));
            byte[] name = ByteBuffer.allocate(16)
                    .putLong(uuid.getMostSignificantBits())
                    .putLong(uuid.getLeastSignificantBits())
                    .array();
            add.put(
                    "deletionVector",
                    Json.object(
                            "storageType", inline ? "i" : "u",
                            "pathOrInlineDv", inline ? z85(vector) : "AB" + z85(name),
                            "offset", inline ? null : file.position(),
                            "sizeInBytes", vector.length,
                            "cardinality", rows.length));
            lines.add(Json.print(Map.of("add", add)));
            CRC32 crc = new CRC32();
            crc.update(vector);
            file.putInt(vector.length).put(vector).putInt((int) crc.getValue());
        }
        String key = "t/AB/deletion_vector_" + uuid + ".bin";
        if (!inline) {
            put(key, Arrays.copyOf(file.array(), file.position()));
        }
        commitForeign(lines.toArray(String[]::new));
        return key;
    }

    /** Gives the only file a vector with this descriptor. */
    void attach(String type, String pathOrInline, long bytes, long rows) {
        Map<String, Object> add = liveAdds().get(0);
        String remove = Json.print(Map.of("remove", add));
        add.put(
                "deletionVector",
                Json.object(
                        "storageType",
                        type,
                        "pathOrInlineDv",
                        pathOrInline,
                        "sizeInBytes",
                        bytes,
                        "cardinality",
                        rows));
        commitForeign(remove, Json.print(Map.of("add", add)));
    }

    /** Commits a change to the fields of the schema, and to the rest of the metaData action. */
    void alter(BiConsumer<List<Map<String, Object>>, Map<String, Object>> change) {
        List<Map<String, Object>> all = actions("metaData");
        Map<String, Object> metadata = all.get(all.size() - 1);
        List<Map<String, Object>> fields = Json.parse((String) metadata.get("schemaString")).list("fields").stream()
                .map(FeatureFixture::object)
                .collect(Collectors.toCollection(ArrayList::new));
        change.accept(fields, metadata);
        metadata.put("schemaString", Json.print(Json.object("type", "struct", "fields", fields)));
        commitForeign(Json.print(Map.of("metaData", metadata)));
    }

    void alterField(String name, Consumer<Map<String, Object>> change) {
        alter((fields, metadata) ->
                fields.stream().filter(field -> field.get("name").equals(name)).forEach(change));
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> object(Object parsed) {
        return (Map<String, Object>) parsed;
    }

    /** The ids of a Parquet file's rows, in their order. */
    List<Long> idsIn(String key) {
        List<Long> ids = new ArrayList<>();
        try (BulkAccess.Batches rows = BulkAccess.read(BulkAccess.of(otherLake)
                .scan(memory, key, SourceOptions.DEFAULTS)
                .select("id"))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                Arrays.stream(batch.longs(0).values(), 0, batch.size()).forEach(ids::add);
            }
        }
        return ids;
    }

    static byte[] vectorOf(int... rows) {
        RoaringBitmap bitmap = RoaringBitmap.bitmapOf(rows);
        bitmap.runOptimize();
        ByteBuffer bytes =
                ByteBuffer.allocate(16 + bitmap.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
        bitmap.serialize(bytes.putInt(1681511377).putLong(1).putInt(0));
        return bytes.array();
    }

    static String z85(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (ByteBuffer words = ByteBuffer.wrap(Arrays.copyOf(bytes, (bytes.length + 3) / 4 * 4));
                words.hasRemaining(); ) {
            long word = Integer.toUnsignedLong(words.getInt());
            for (long unit = 85 * 85 * 85 * 85; unit > 0; unit /= 85) {
                text.append(Z85_DIGITS.charAt((int) (word / unit % 85)));
            }
        }
        return text.toString();
    }

    private List<Map<String, Object>> liveAdds() {
        Map<Object, Map<String, Object>> newest = new LinkedHashMap<>();
        actions("add").forEach(add -> newest.put(add.get("path"), add));
        List<String> live = liveFiles();
        return newest.values().stream()
                .filter(add -> live.contains(memory.locate("t/" + add.get("path"))))
                .toList();
    }

    private List<Map<String, Object>> actions(String kind) {
        return LongStream.rangeClosed(0, table.snapshot().version())
                .boxed()
                .flatMap(version -> commitText(version).lines())
                .filter(line -> line.startsWith("{\"" + kind + "\""))
                .map(line -> object(Json.parse(line).get(kind)))
                .toList();
    }
}
