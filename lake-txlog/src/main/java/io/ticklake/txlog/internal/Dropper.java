package io.ticklake.txlog.internal;

import io.ticklake.internal.DataFileNames;
import io.ticklake.store.ObjectInfo;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Deletes a table. It first commits that the table is dropped, which stops every writer, and keeps that state readable
 * until all else is gone. So a drop that is cut short leaves no table with half of its files, and can be run again.
 */
record Dropper(LogFolder folder, Committer committer) {
    /** {@code state} is the latest, which may be that of an unfinished drop. */
    void run(LogState state) {
        LogState dropped = state.definition().isDropped()
                ? state
                : committer.commit(Operations.drop()).orElseThrow().state();
        Set<String> named = dropped.removedPaths();
        folder.delete(Garbage.withoutOtherTables(folder.listData(named)).keySet().stream()
                .filter(path -> DataFileNames.isOurs(path) || (named.contains(path) && Garbage.isOfAKnownKind(path)))
                .toList());
        List<String> rest = Stream.concat(keysIn(TableLog.PRIVATE_FOLDER).stream(), keysIn(LogFolder.NAME).stream())
                .toList();
        // Another drop may have finished meanwhile, and the name may be a new table's.
        if (new LogReader(folder)
                .open()
                .filter(now -> now.definition().isDropped() && now.tableId().equals(dropped.tableId()))
                .isEmpty()) {
            return;
        }
        Checkpoint.write(folder, dropped);
        String last = folder.checkpointKey(dropped.version());
        folder.store().delete(rest.stream().filter(key -> !key.equals(last)).toList(), folder.meter());
        folder.store().delete(List.of(last), folder.meter());
    }

    private List<String> keysIn(String subFolder) {
        try (Stream<ObjectInfo> objects = folder.store().list(folder.key(subFolder), "", folder.meter())) {
            return objects.map(ObjectInfo::key).toList();
        }
    }
}
