package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.Binder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConflictTest extends LogFixture {
    private static final Filter SIZE_ONE = Filter.equal("size", 1);

    private final TableLog log = create();

    private FileEntry sizes(String path, int min, int max) {
        return file(path, Map.of("size", new ColumnStats(Key.of(min), Key.of(max), 0, false)));
    }

    private Change delete(LogState base, List<FileEntry> files) {
        return change(base).remove(files).deleting(Binder.bind(SIZE_ONE, base.spec()), SIZE_ONE);
    }

    private Change compactAll(LogState base, String output) {
        List<FileEntry> files = base.files();
        Arrival first = files.get(0).arrival();
        return change(base)
                .remove(files)
                .add(List.of(file(output).arrival(first)), base.spec())
                .merging(new Change.KeyRange(
                        files.get(0).partitionValues(),
                        first,
                        files.get(files.size() - 1).arrival()));
    }

    @Test
    void aFileIsRemovedOnlyOnce() {
        append(log, "a", "b");
        LogState base = log.known();
        reopen().commit(compactAll(base, "ab"));

        for (Change late : List.of(compactAll(base, "ab2"), delete(base, base.files()))) {
            assertThatThrownBy(() -> log.commit(late))
                    .isInstanceOf(ConflictException.class)
                    .hasMessageContaining("removed a");
            assertThat(late.isOvertakenIn(log.known())).isTrue();
        }
        assertThat(paths(log.latest())).containsExactly("ab");
    }

    @Test
    void appendsAndCompactionsPassEachOther() {
        append(log, "a", "b");
        LogState base = log.known();
        store.beforeNextPut(() -> append(reopen(), "c"));
        Commit compaction = log.commit(compactAll(base, "ab"));
        append(log, base, List.of(file("d")));

        assertThat(paths(log.known())).containsExactly("ab", "c", "d");
        assertThat(compaction)
                .extracting(Commit::operation, Commit::rowsAdded, Commit::rowsRemoved)
                .containsExactly("OPTIMIZE", 0L, 0L);
        assertThat(text(commitKey(3))).doesNotContain("\"dataChange\":true");
    }

    @Test
    void aDeleteConflictsOnlyWithNewFilesThatMayMatch() {
        LogState base = log.known();
        append(log, base, List.of(sizes("large", 2, 9)));
        assertThat(log.commit(delete(base, List.of())).operation()).isEqualTo("DELETE");

        store.beforeNextPut(() -> append(reopen(), base, List.of(sizes("small", 1, 9))));
        assertThatThrownBy(() -> log.commit(delete(base, List.of())))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("added small");
    }

    @Test
    void aCompactionConflictsWithAFileRestoredIntoItsRange() {
        FileEntry middle = upload();
        append(log, "a");
        append(log, log.known(), List.of(middle));
        append(log, "c");
        log.commit(change(log.known()).remove(List.of(middle)));
        Change compaction = compactAll(log.known(), "ac");

        store.beforeNextPut(() -> reopen().restore(3));
        assertThatThrownBy(() -> log.commit(compaction))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining(middle.path());
        assertThat(paths(log.latest())).containsExactly("a", middle.path(), "c");
    }

    @Test
    void aWriteOutlivesANewColumnButNotTheLossOfOne() {
        LogState narrow = log.known();
        reopen().addColumn("latency", ColumnType.TIMESTAMP_NS);
        append(log, narrow, List.of(file("a")));
        LogState wide = log.known();
        assertThat(wide.spec().schema().column("latency"))
                .isEqualTo(Column.optional("latency", ColumnType.TIMESTAMP_NS));

        reopen().restore(0);
        reopen().addColumn("latency", ColumnType.STRING);
        assertThatThrownBy(() -> append(log, wide, List.of(file("b"))))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("latency string");
    }

    @Test
    void aColumnIsAddedOnceAndNeverUnderADerivedName() {
        store.beforeNextPut(() -> reopen().addColumn("Flag", ColumnType.BOOLEAN));
        assertThatThrownBy(() -> log.addColumn("flag", ColumnType.INT8)).isInstanceOf(AlreadyExistsException.class);
        assertThatThrownBy(() -> log.addColumn("date", ColumnType.DATE)).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> log.addColumn("flag ", ColumnType.INT8)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void anAppendOnlyTableIsCompactedButNotDeletedFrom() {
        append(log, "a", "b");
        put(
                commitKey(2),
                "{\"metaData\":"
                        + actions(0, "metaData")
                                .get(0)
                                .toString()
                                .replace("\"configuration\":{", "\"configuration\":{\"delta.appendOnly\":\"true\",")
                        + "}");
        log.commit(compactAll(log.latest(), "ab"));
        log.addColumn("x", ColumnType.INT8);
        assertThatThrownBy(() -> log.commit(delete(log.known(), log.known().files())))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("delta.appendOnly");
    }
}
