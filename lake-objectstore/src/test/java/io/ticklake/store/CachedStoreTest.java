package io.ticklake.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Meter;
import io.ticklake.Usage;
import io.ticklake.error.StorageException;
import io.ticklake.testservers.JavaProcess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CachedStoreTest extends StoreContract {
    private static final int CAP = 1 << 20;
    private static final byte[] CONTENT = random(3 << 20);

    private final ObjectStore origin = Stores.memory();

    @TempDir
    Path folder;

    @Override
    ObjectStore newStore() {
        return Stores.cached(origin, folder, CAP);
    }

    @Test
    void aLaterProcessPaysNothingForWhatWasRead() {
        write("k", CONTENT);
        assertThat(requestsToRead(1000, 200_000)).isOne();
        byte[] tail = store.getSuffix("k", 5000, meter);

        store = newStore();
        Usage before = meter.usage();
        assertThat(requestsToRead(1000, 200_000)).isZero();
        assertThat(store.getSuffix("k", 5000, meter)).isEqualTo(tail);
        assertThat(store.getSuffix("k", 8, meter)).isEqualTo(Arrays.copyOfRange(tail, 4992, 5000));
        assertThat(meter.usage()).isEqualTo(before);
    }

    @Test
    void anyRangeThatEarlierOnesCoverIsAHit() {
        write("k", CONTENT);
        BitSet read = new BitSet();
        Random random = new Random(4);
        int hits = 0;
        for (int i = 0; i < 200; i++) {
            int offset = random.nextInt(300_000);
            int length = 1 + random.nextInt(i % 10 == 0 ? 140_000 : 3000);
            boolean covered = read.nextClearBit(offset) >= offset + length;
            assertThat(requestsToRead(offset, length)).isEqualTo(covered ? 0 : 1);
            read.set(offset, offset + length);
            hits += covered ? 1 : 0;
        }
        assertThat(hits).isBetween(100, 190);
    }

    @Test
    void storesThatShareAKeyDoNotShareItsBytes() {
        write("k", random(10));
        range("k", 0, 10);
        store = Stores.cached(Stores.memory(), folder, CAP);
        write("k", random(11));
        assertThat(range("k", 0, 10)).isEqualTo(Arrays.copyOf(random(11), 10));
    }

    @Test
    void theLeastRecentlyUsedGoesFirstAndUsersFilesStay() throws IOException {
        Path notes = Files.writeString(folder.resolve("range-0-1"), "mine");
        write("k", CONTENT);
        for (int i = 0; i < 3; i++) {
            requestsToRead(i * 400_000, 300_000);
        }
        for (Path file : files(folder)) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(file.toString().contains("-0-") ? 1000 : 2000));
        }
        requestsToRead(0, 300_000);
        requestsToRead(2_000_000, 300_000);

        assertThat(bytesIn(folder)).isBetween(600_000L, (long) CAP);
        assertThat(requestsToRead(0, 300_000)).isZero();
        assertThat(requestsToRead(2_000_000, 300_000)).isZero();
        assertThat(notes).hasContent("mine");
    }

    @Test
    void aRangeLargerThanTheCacheEvictsNothing() {
        write("k", CONTENT);
        requestsToRead(0, 100);
        assertThat(requestsToRead(1000, 2 * CAP)).isOne();
        assertThat(requestsToRead(0, 100)).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void damagedEntriesAreFetchedAgainAndMended(boolean cutShort) throws IOException {
        write("k", CONTENT);
        requestsToRead(0, 100_000);
        for (Path file : files(folder)) {
            byte[] bytes = Files.readAllBytes(file);
            bytes[bytes.length * 3 / 4] ^= cutShort ? 0 : 1;
            Files.write(file, cutShort ? Arrays.copyOf(bytes, bytes.length / 2) : bytes);
        }
        assertThat(requestsToRead(0, 100_000)).isOne();
        assertThat(requestsToRead(0, 100_000)).isZero();
    }

    @Test
    void readsGoOnWhenTheFolderIsLostButABadFolderIsRefusedAtOnce() throws IOException {
        write("k", CONTENT);
        Path root = folder.toFile().listFiles()[0].toPath();
        Files.delete(root);
        Files.createFile(root);
        assertThat(requestsToRead(0, 100)).isOne();
        assertThatThrownBy(this::newStore).isInstanceOf(StorageException.class).hasMessageContaining(folder.toString());
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void processesThatShareAFolderReadTheRightBytesAndKeepToOneCap(@TempDir Path lake) throws Exception {
        Stores.local(lake).putIfAbsent("k", CONTENT, meter);
        List<String> fetched = JavaProcess.race(3, Sweep.class, Map.of(), lake.toString(), folder.toString());

        assertThat(fetched)
                .allSatisfy(gets -> assertThat(Integer.parseInt(gets.strip())).isLessThan(Sweep.READS));
        assertThat(bytesIn(folder)).isBetween(CAP / 2L, (long) CAP);
    }

    /** Reads far more than the cache holds, from two threads with a cache each, and prints how many reads missed. */
    static final class Sweep {
        static final int READS = 800;

        public static void main(String[] args) {
            Meter meter = new Meter();
            Runnable reader = () -> {
                ObjectStore store = Stores.cached(Stores.open(args[1]), Path.of(args[2]), CAP);
                byte[] target = new byte[50_000];
                new Random(args[0].hashCode())
                        .ints(READS / 2, 0, 60)
                        .map(i -> i * 50_000)
                        .forEach(offset -> {
                            store.getRange("k", offset, target.length, target, 0, meter);
                            if (!Arrays.equals(target, 0, target.length, CONTENT, offset, offset + target.length)) {
                                throw new AssertionError("Wrong bytes at " + offset);
                            }
                        });
            };
            CompletableFuture<Void> other = CompletableFuture.runAsync(reader);
            reader.run();
            other.join();
            System.out.println(meter.usage().gets());
        }
    }

    private long requestsToRead(int offset, int length) {
        long before = meter.usage().gets();
        assertThat(Arrays.mismatch(range("k", offset, length), Arrays.copyOfRange(CONTENT, offset, offset + length)))
                .isEqualTo(-1);
        return meter.usage().gets() - before;
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static long bytesIn(Path folder) throws IOException {
        return files(folder).stream().mapToLong(file -> file.toFile().length()).sum();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void allThatItCreatesIsPrivateEvenAfterItsFolderWasDeleted() throws IOException {
        Path created = folder.resolve("new");
        store = Stores.cached(origin, created.resolve("cache"), CAP);
        write("k", CONTENT);
        requestsToRead(0, 100);
        assertPrivate(created);

        try (Stream<Path> all = Files.walk(created)) {
            all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        }
        requestsToRead(0, 100);
        assertPrivate(created);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFolderOfTheFirstReleaseIsMadePrivateAndNotBelieved(@TempDir Path shared) throws Exception {
        write("k", CONTENT);
        byte[] hash =
                MessageDigest.getInstance("SHA-256").digest(origin.locate("k").getBytes(UTF_8));
        Path home = shared.resolve("ticklake-cache-v1").resolve(HexFormat.of().formatHex(hash, 0, 16));
        byte[] stale = "stale".getBytes(UTF_8);
        CRC32C crc = new CRC32C();
        crc.update(stale);
        Path entry = Files.write(
                Files.createDirectories(home).resolve("range-0-5"),
                ByteBuffer.allocate(9).put(stale).putInt((int) crc.getValue()).array());
        for (Path path : List.of(shared, home.getParent(), home, entry)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
        }

        store = Stores.cached(origin, shared, CAP);

        assertPrivate(home.getParent());
        assertThat(modeOf(shared)).as("the user's own folder").isEqualTo("rwxr-xr-x");
        assertThat(requestsToRead(0, 5)).isOne();
    }

    @Test
    @EnabledIfSystemProperty(named = "user.name", matches = "root", disabledReason = "only root can give a folder away")
    void anotherUsersFolderIsRefused(@TempDir Path shared) throws IOException {
        Path theirs = Files.createDirectory(shared.resolve("ticklake-cache-v1"));
        Files.setAttribute(theirs, "unix:uid", 54321);

        assertThatThrownBy(() -> Stores.cached(origin, shared, CAP))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll(shared.toString(), "another user");
    }

    private static void assertPrivate(Path root) throws IOException {
        assertThat(files(root)).isNotEmpty();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.toList()) {
                assertThat(modeOf(path))
                        .as(path.toString())
                        .isEqualTo(Files.isDirectory(path) ? "rwx------" : "rw-------");
            }
        }
    }

    private static String modeOf(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
