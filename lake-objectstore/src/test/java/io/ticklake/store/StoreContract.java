package io.ticklake.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.ticklake.Meter;
import io.ticklake.Usage;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store promises. Each test gets an empty store. */
abstract class StoreContract {
    Meter meter;
    ObjectStore store;

    abstract ObjectStore newStore() throws IOException;

    @BeforeEach
    void openStore() throws IOException {
        meter = new Meter();
        store = newStore();
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    void write(String key, byte[] content) {
        try (Upload upload = store.upload(key, meter)) {
            upload.write(content, 0, content.length);
            upload.finish();
        }
    }

    byte[] range(String key, long offset, int length) {
        byte[] target = new byte[length];
        store.getRange(key, offset, length, target, 0, meter);
        return target;
    }

    List<String> keys(String prefix, String afterKey) {
        return store.list(prefix, afterKey, meter).map(ObjectInfo::key).toList();
    }

    @Test
    void readsWholeObjectsRangesAndSuffixes() {
        byte[] content = random(200_000);
        write("a/b", content);

        assertThat(store.get("a/b", meter)).isEqualTo(content);
        for (int[] span : new int[][] {{0, 1}, {0, 200_000}, {199_999, 1}, {65_535, 65_538}, {7, 0}}) {
            assertThat(range("a/b", span[0], span[1]))
                    .isEqualTo(Arrays.copyOfRange(content, span[0], span[0] + span[1]));
        }
        for (int length : new int[] {0, 8, 70_000, 200_000, 200_001}) {
            assertThat(store.getSuffix("a/b", length, meter))
                    .isEqualTo(Arrays.copyOfRange(content, Math.max(0, 200_000 - length), 200_000));
        }
    }

    @Test
    void aRangeTouchesOnlyItsPartOfTheTarget() {
        write("k", new byte[] {1, 2, 3, 4, 5});
        byte[] target = {9, 9, 9, 9, 9};
        store.getRange("k", 1, 2, target, 2, meter);
        assertThat(target).containsExactly(9, 9, 2, 3, 9);
    }

    @Test
    void severalRangesLieEndToEndAndCountOneByOne() {
        write("k", new byte[] {0, 1, 2, 3, 4, 5, 6});
        byte[] target = {9, 9, 9, 9};
        Meter reads = new Meter(meter);
        store.getRanges("k", new long[] {1, 4, 6}, new int[] {2, 0, 1}, target, reads);
        assertThat(target).containsExactly(1, 2, 6, 9);
        assertThat(reads.usage().gets()).isEqualTo(2);
        assertThat(reads.usage().bytesRead()).isEqualTo(3);
        assertThatThrownBy(() -> store.getRanges("k", new long[] {1, 6}, new int[] {2, 2}, target, meter))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining(store.locate("k"));
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 2})
    void aReadByIdentityNeverGivesTheBytesOfASuccessor(int successorBytes) {
        write("k", new byte[] {0, 1, 2, 3, 4, 5, 6});
        ObjectIdentity first = identityOf("k");
        byte[] target = {9, 9, 9, 9};
        store.getRanges(first, new long[] {1, 4}, new int[] {2, 1}, target, 1, meter);
        assertThat(target).containsExactly(9, 1, 2, 4);

        do {
            write("k", new byte[successorBytes]);
        } while (identityOf("k").equals(first)); // A disk's clock ticks only every few milliseconds.

        assertThatThrownBy(() -> store.getRanges(first, new long[] {5}, new int[] {2}, target, 0, meter))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContainingAll(store.locate("k"), "replaced");
        store.getRanges(identityOf("k"), new long[] {1}, new int[] {1}, target, 1, meter);
        assertThat(target[1]).isZero();
    }

    ObjectIdentity identityOf(String key) {
        return new ObjectIdentity(
                key, "table", store.list(key, "", meter).toList().get(0));
    }

    @Test
    void aRangeOutsideTheObjectMeansDamage() {
        write("k", random(10));
        for (long offset : new long[] {6, 10, 11, 1L << 40, -1}) {
            assertThatThrownBy(() -> range("k", offset, 5))
                    .isInstanceOf(CorruptDataException.class)
                    .hasMessageContaining(store.locate("k"));
        }
    }

    @Test
    void anObjectMayBeEmpty() {
        write("k", new byte[0]);
        assertThat(store.get("k", meter)).isEmpty();
        assertThat(store.getSuffix("k", 8, meter)).isEmpty();
        assertThat(store.putIfAbsent("k", random(1), meter)).isEqualTo(PutOutcome.EXISTS);
    }

    @Test
    void aMissingObjectIsNamed() {
        write("folder/k", random(1));
        for (String key : List.of("nothing", "no/folder", "folder", "folder/k/below")) {
            Stream.<Runnable>of(
                            () -> store.get(key, meter), () -> range(key, 0, 1), () -> store.getSuffix(key, 1, meter))
                    .forEach(read -> assertThatThrownBy(read::run)
                            .isInstanceOf(NotFoundException.class)
                            .hasMessageContaining(store.locate(key)));
        }
    }

    @Test
    void anUploadIsInvisibleUntilItIsFinishedAndThenReplaces() {
        write("k", random(3));
        try (Upload replacement = store.upload("k", meter);
                Upload abandoned = store.upload("other", meter)) {
            replacement.write(random(5), 0, 5);
            abandoned.write(random(5), 0, 5);
            assertThat(keys("", "")).containsExactly("k");
            assertThat(store.get("k", meter)).isEqualTo(random(3));
            replacement.finish();
            assertThatThrownBy(() -> replacement.write(random(1), 0, 1)).isInstanceOf(IllegalStateException.class);
        }
        assertThat(keys("", "")).containsExactly("k");
        assertThat(store.get("k", meter)).isEqualTo(random(5));
    }

    @Test
    void aLargeUploadArrivesWholeFromUnevenWrites() {
        byte[] content = random((16 << 20) + 77);
        try (Upload upload = store.upload("large", meter)) {
            for (int at = 0; at < content.length; at += 3_000_001) {
                upload.write(content, at, Math.min(3_000_001, content.length - at));
            }
            upload.finish();
        }
        assertThat(Arrays.mismatch(store.get("large", meter), content)).isEqualTo(-1);
        store.delete(List.of("large"), meter);
    }

    @Test
    void putIfAbsentNeverOverwritesButMayReuseADeletedKey() {
        assertThat(store.putIfAbsent("log/1", random(3), meter)).isEqualTo(PutOutcome.CREATED);
        assertThat(store.putIfAbsent("log/1", random(4), meter)).isEqualTo(PutOutcome.EXISTS);
        assertThat(store.get("log/1", meter)).isEqualTo(random(3));
        assertThat(keys("", "")).containsExactly("log/1");

        store.delete(List.of("log/1"), meter);
        assertThat(store.putIfAbsent("log/1", random(4), meter)).isEqualTo(PutOutcome.CREATED);
    }

    @Test
    void racingThreadsHaveOneWinnerForEachKey() throws Exception {
        int racers = 6;
        ExecutorService threads = Executors.newFixedThreadPool(racers);
        try {
            for (int round = 0; round < 10; round++) {
                String key = "round" + round + "/commit";
                CyclicBarrier start = new CyclicBarrier(racers);
                List<Future<PutOutcome>> puts = IntStream.range(0, racers)
                        .mapToObj(racer -> threads.submit(() -> {
                            start.await();
                            return store.putIfAbsent(key, new byte[] {(byte) racer}, meter);
                        }))
                        .toList();
                List<PutOutcome> outcomes = new ArrayList<>();
                for (Future<PutOutcome> put : puts) {
                    outcomes.add(put.get());
                }
                assertThat(outcomes).containsOnlyOnce(PutOutcome.CREATED).doesNotContain(PutOutcome.UNKNOWN);
                assertThat(store.get(key, meter)).containsExactly(outcomes.indexOf(PutOutcome.CREATED));
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void listsInKeyOrderFromAnyPrefixAndPlace() {
        List<String> sorted = List.of("a-b", "a.c/x", "a/b-c", "a/b/c", "a/d", "a0", "ab/c", "b");
        Stream.of(7, 2, 4, 0, 6, 3, 5, 1).forEach(i -> write(sorted.get(i), random(1)));

        for (String prefix : List.of("", "a", "a/", "a/b", "a0/", "c")) {
            for (String after : List.of("", "a", "a-b", "a/", "a/b", "a/b/c", "b")) {
                assertThat(keys(prefix, after))
                        .as("prefix '%s' after '%s'", prefix, after)
                        .isEqualTo(sorted.stream()
                                .filter(key -> key.startsWith(prefix) && key.compareTo(after) > 0)
                                .toList());
            }
        }
    }

    @Test
    void listsSizesAndTimes() {
        Instant before = Instant.now().minusSeconds(2);
        write("x", random(3));
        write("y", random(700));
        List<ObjectInfo> objects = store.list("", "", meter).toList();

        assertThat(objects)
                .extracting(ObjectInfo::key, ObjectInfo::bytes)
                .containsExactly(tuple("x", 3L), tuple("y", 700L));
        assertThat(objects)
                .allSatisfy(object -> assertThat(object.modified())
                        .isBetween(before, Instant.now().plusSeconds(2)));
    }

    @Test
    void listsFoldersOneLevelDown() {
        Stream.of("a/x", "a/y/z", "a/y/w", "a-b/x", "file").forEach(key -> write(key, random(1)));
        assertThat(store.listFolders("", meter)).containsExactly("a", "a-b");
        assertThat(store.listFolders("a/", meter)).containsExactly("y");
        assertThat(store.listFolders("none/", meter)).isEmpty();
    }

    @Test
    void keysWithAwkwardCharactersStayAsTheyAre() {
        List<String> awkward = List.of("symbol=%5ESPX/x", "symbol=BTC%2FUSD/x", "t/...", "t/a b+c&d=e#f", "t/it's<1>");
        awkward.forEach(key -> write(key, key.getBytes(UTF_8)));

        assertThat(keys("", "")).isEqualTo(awkward);
        assertThat(keys("", awkward.get(3))).containsExactly(awkward.get(4));
        assertThat(store.listFolders("", meter)).containsExactly("symbol=%5ESPX", "symbol=BTC%2FUSD", "t");
        awkward.forEach(key -> assertThat(store.get(key, meter)).asString(UTF_8).isEqualTo(key));
        store.delete(awkward, meter);
        assertThat(keys("", "")).isEmpty();
    }

    @Test
    void refusesKeysThatCouldLeaveTheStore() {
        for (String key : List.of("", "/a", "a/", "a//b", "..", "a/../../b", "./a")) {
            Stream.<Runnable>of(
                            () -> store.get(key, meter),
                            () -> range(key, 0, 1),
                            () -> store.getSuffix(key, 1, meter),
                            () -> store.upload(key, meter),
                            () -> store.putIfAbsent(key, random(1), meter),
                            () -> store.delete(List.of(key), meter))
                    .forEach(call -> assertThatThrownBy(call::run).as(key).isInstanceOf(InvalidInputException.class));
        }
        assertThatThrownBy(() -> keys("../", "")).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> store.listFolders("a", meter)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void deletesOnlyWhatItIsGiven() {
        Stream.of("a/1", "a/2", "b/1").forEach(key -> write(key, random(1)));
        store.delete(List.of("a/1", "missing", "b"), meter);
        assertThat(keys("", "")).containsExactly("a/2", "b/1");
    }

    @Test
    void countsRequestsAndPayloadBytes() {
        store.putIfAbsent("first", random(1), meter);
        Usage before = meter.usage();

        write("k", random(1000));
        store.putIfAbsent("k", random(20), meter);
        store.get("k", meter);
        range("k", 10, 100);
        store.getSuffix("k", 7, meter);
        assertThatThrownBy(() -> store.get("missing", meter)).isInstanceOf(NotFoundException.class);
        keys("", "");
        store.listFolders("", meter);
        store.delete(List.of("k", "first"), meter);
        store.delete(List.of(), meter);

        assertThat(meter.usage().minus(before)).isEqualTo(new Usage(4, 2, 2, 1, 1107, 1020, 0, 0, 0));
    }
}
