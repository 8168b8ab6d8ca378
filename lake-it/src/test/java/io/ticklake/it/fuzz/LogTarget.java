package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Table;
import io.ticklake.Vacuum;
import io.ticklake.store.ObjectIdentity;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.internal.ForwardingStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table's log, through reading, writing and a vacuum, none of which may touch anything outside the table. */
abstract class LogTarget implements Target {
    final SortedMap<String, byte[]> sound = Samples.trades();

    /** The files of the log that an input stands for. */
    abstract Map<String, byte[]> logOf(byte[] input);

    /** What is done with the table after reading its rows. */
    abstract void use(Table table);

    @Override
    public void read(byte[] input) {
        Map<String, byte[]> objects = new HashMap<>(logOf(input));
        sound.keySet().stream()
                .filter(Samples::isDataFile)
                .forEach(key -> objects.put(Samples.unnamed(key), sound.get(key)));
        try (Lake lake = Samples.open(new Fenced(Samples.storeOf(objects)))) {
            Samples.rowsOf(lake.scan(Samples.TABLE));
            lake.findTable(Samples.TABLE).ifPresent(this::use);
        }
    }

    /** An input is commits, with a zero byte between them. */
    static final class Commits extends LogTarget {
        private static final int MAX_COMMITS = 9;

        @Override
        public List<byte[]> seeds() {
            return List.of(firstCommits(2), firstCommits(6));
        }

        @Override
        Map<String, byte[]> logOf(byte[] input) {
            String[] commits = new String(input, ISO_8859_1).split("\0", MAX_COMMITS);
            return IntStream.range(0, commits.length)
                    .boxed()
                    .collect(Collectors.toMap(Commits::key, version -> commits[version].getBytes(ISO_8859_1)));
        }

        @Override
        void use(Table table) {
            table.history();
            table.tags();
            table.scan().count();
            table.append(
                    rows -> rows.tick(Instant.EPOCH, "BAGO").set("price", 1.0).set("size", 1));
            table.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true));
            table.verify();
        }

        private byte[] firstCommits(int count) {
            return IntStream.range(0, count)
                    .mapToObj(version -> Samples.unnamed(new String(sound.get(key(version)), ISO_8859_1)))
                    .map(text -> text.replaceFirst(",\"ticklake.crc32\":\\d+", ""))
                    .collect(Collectors.joining("\0"))
                    .getBytes(ISO_8859_1);
        }

        private static String key(int version) {
            return String.format(Locale.ROOT, "%s/_delta_log/%020d.json", Samples.TABLE, version);
        }
    }

    /** An input is a checkpoint, and the commits before it are gone, so that it cannot be passed over. */
    static final class Checkpoints extends LogTarget {
        @Override
        public List<byte[]> seeds() {
            return List.of(Samples.unnamed(ParquetBytes.unguarded(sound.get(Samples.CHECKPOINT))));
        }

        @Override
        Map<String, byte[]> logOf(byte[] input) {
            return Map.of(Samples.CHECKPOINT, input, Commits.key(10), sound.get(Commits.key(10)));
        }

        @Override
        void use(Table table) {
            table.tags();
        }
    }

    private static final class Fenced extends ForwardingStore {
        Fenced(ObjectStore store) {
            super(store);
        }

        @Override
        public void getRange(String key, long offset, int length, byte[] target, int targetOffset, Meter meter) {
            requireInside(key);
            super.getRange(key, offset, length, target, targetOffset, meter);
        }

        @Override
        public void getRanges(
                ObjectIdentity object, long[] offsets, int[] lengths, byte[] target, int targetOffset, Meter meter) {
            requireInside(object.key());
            super.getRanges(object, offsets, lengths, target, targetOffset, meter);
        }

        @Override
        public void delete(Collection<String> keys, Meter meter) {
            keys.forEach(Fenced::requireInside);
            super.delete(keys, meter);
        }

        private static void requireInside(String key) {
            assertThat(key).startsWith(Samples.TABLE + "/").doesNotContain("/../");
        }
    }
}
