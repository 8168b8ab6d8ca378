package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest extends StoreContract {
    @TempDir
    Path temp;

    private Path root() {
        return temp.resolve("my lake");
    }

    @Override
    ObjectStore newStore() {
        return Stores.local(root());
    }

    @Test
    void racingProcessesHaveOneWinnerForEachKey() throws Exception {
        PutRacer.assertOneWinnerEach(store, root().toString(), Map.of(), 200);
    }

    @Test
    void readingCreatesNoFolder() {
        assertThat(keys("a/", "")).isEmpty();
        assertThat(store.listFolders("", meter)).isEmpty();
        assertThatThrownBy(() -> store.get("a/b", meter)).isInstanceOf(NotFoundException.class);
        store.delete(List.of("a/b"), meter);
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void anInterruptedThreadStillReadsAndWritesAndKeepsItsFlag() {
        Thread.currentThread().interrupt();
        try {
            write("a/k", random(100));
            assertThat(store.putIfAbsent("b/k", random(5), meter)).isEqualTo(PutOutcome.CREATED);
            assertThat(range("a/k", 0, 100)).isEqualTo(random(100));
            assertThat(keys("", "")).containsExactly("a/k", "b/k");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void lostRacesAndAbandonedUploadsLeaveNoFile() {
        store.putIfAbsent("k", random(1), meter);
        store.putIfAbsent("k", random(2), meter);
        store.upload("other", meter).close();
        assertThat(root().toFile().list()).containsExactly("k");
    }

    @Test
    void theNextWriterRemovesWhatAKilledOneLeftADayAgo() throws IOException {
        try (Upload killed = store.upload("killed", meter)) {
            killed.write(random(1), 0, 1);
            Path leftover = root().toFile().listFiles()[0].toPath();
            Files.setLastModifiedTime(leftover, FileTime.from(Instant.now().minus(Duration.ofHours(25))));
            try (Upload live = store.upload("live", meter)) {
                store = newStore();
                write("next", random(1));
                assertThat(leftover).doesNotExist();
                live.finish();
            }
        }
        assertThat(keys("", "")).containsExactly("live", "next");
    }

    @Test
    void aFileWhereAFolderBelongsIsNoLostRace() {
        write("file", random(1));
        assertThatThrownBy(() -> store.putIfAbsent("file/log/1", random(1), meter))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining(root().resolve("file") + " is not a folder");
    }

    @Test
    void pathsAndFileUrisOpenTheSameFolder() {
        write("k", random(4));
        for (String location :
                List.of(root().toString(), root() + "/", root().toUri().toString(), "file:" + root())) {
            assertThat(Stores.open(location).get("k", meter)).as(location).isEqualTo(random(4));
        }
    }
}
