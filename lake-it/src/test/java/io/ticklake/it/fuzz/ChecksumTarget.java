package io.ticklake.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Damage to a table of our own, which must give the right rows or none. An input is a byte for the file, two for the
 * place, and up to four whose bits are flipped there. With more, a fuzzer could forge a checksum, as damage does not.
 */
final class ChecksumTarget implements Target {
    private static final int PREFIX_BYTES = 3;
    private static final int MAX_FLIPPED_BYTES = 4;

    private final SortedMap<String, byte[]> sound = Samples.trades();

    /** The commits before the checkpoint are never read. */
    private final List<String> keys = sound.keySet().stream()
            .filter(key -> !key.endsWith(".json") || key.compareTo(Samples.CHECKPOINT) > 0)
            .toList();

    private final List<Object> expected = contentOf(sound);

    @Override
    public List<byte[]> seeds() {
        return List.of(new byte[PREFIX_BYTES + MAX_FLIPPED_BYTES]);
    }

    @Override
    public void read(byte[] input) {
        if (input.length > PREFIX_BYTES) {
            String key = keys.get(Byte.toUnsignedInt(input[0]) % keys.size());
            byte[] file = sound.get(key).clone();
            int place = Short.toUnsignedInt(ByteBuffer.wrap(input).getShort(1));
            for (int i = 0; i < Math.min(input.length - PREFIX_BYTES, MAX_FLIPPED_BYTES); i++) {
                file[(place + i) % file.length] ^= input[PREFIX_BYTES + i];
            }
            Map<String, byte[]> damaged = new HashMap<>(sound);
            damaged.put(key, file);
            assertThat(contentOf(damaged)).isEqualTo(expected);
        }
    }

    private static List<Object> contentOf(Map<String, byte[]> objects) {
        try (Lake lake = Samples.open(Samples.storeOf(objects))) {
            return List.of(
                    Samples.rowsOf(lake.scan(Samples.TABLE)),
                    lake.table(Samples.TABLE).tags());
        }
    }
}
