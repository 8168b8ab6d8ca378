package io.ticklake.iceberg.internal;

import io.ticklake.engine.internal.bulk.TableAccess;
import io.ticklake.error.ConflictException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.txlog.internal.LogState;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/** The metadata that shows a table as it is now. Its manifests and pins are written, but no reader can see them yet. */
final class Draft {
    /** The most snapshots that are kept without a tag, and the most metadata files. */
    static final int MAX_HISTORY = 100;

    private static final String TABLE_ID = "ticklake.tableId";

    /** By how much Iceberg's library lets a table's history run backwards. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofMinutes(1);

    private final TableAccess table;
    private final LogState latest;
    private final @Nullable TableMetadata published;
    private final StagedOperations staged;
    private final SnapshotWriter snapshots;
    private final SortedMap<String, String> tagsLeftOut = new TreeMap<>();

    /**
     * Begins the export that follows another.
     *
     * @param previous the newest export's number, or 0
     * @param latest read after that export was listed, so that it has the export's pins
     */
    Draft(TableAccess table, MetadataFolder folder, long previous, LogState latest) {
        this.table = table;
        this.latest = latest;
        published = previous == 0 ? null : folder.read(previous);
        Schema schema = Schemas.of(latest.spec().schema().columns());
        TableMetadata base = published != null && canContinue(published, folder, latest, schema)
                ? requireFromThePast(published)
                : newTable(folder, latest, schema);
        staged = new StagedOperations(folder, previous + 1, base);
        snapshots = new SnapshotWriter(table, staged, previous + 1);
    }

    /** Adds the snapshots that are missing, moves the tags, and expires what is no longer kept. */
    void catchUp() {
        Set<String> tags = latest.marks().tags().keySet();
        // If someone has taken a pin away, the snapshot's files may be gone.
        expire(snapshot -> !tags.contains(Pin.of(snapshot).tag()));
        snapshots.advanceTo(latest);
        followTags();
        Set<Long> kept = keptSnapshots();
        expire(snapshot -> !kept.contains(snapshot.snapshotId()));
    }

    TableMetadata metadata() {
        return staged.current();
    }

    @SuppressWarnings("ReferenceEquality")
    boolean differsFromPublished() {
        return staged.current() != published;
    }

    /** The tags that cannot be exported, each with the reason. */
    Map<String, String> tagsLeftOut() {
        return Collections.unmodifiableMap(tagsLeftOut);
    }

    /** False for a table that was copied, moved, made anew or put back, or has another column in an exported one's place. */
    private static boolean canContinue(TableMetadata published, MetadataFolder folder, LogState latest, Schema schema) {
        Snapshot current = published.currentSnapshot();
        return published.location().equals(folder.tableLocation())
                && latest.tableId().equals(published.properties().get(TABLE_ID))
                && current != null
                && latest.marks().tags().containsKey(Pin.of(current).tag())
                && Schemas.agree(schema, published.schemas());
    }

    private static TableMetadata requireFromThePast(TableMetadata published) {
        Instant written = Instant.ofEpochMilli(published.lastUpdatedMillis());
        if (written.isAfter(Instant.now().plus(MAX_CLOCK_SKEW))) {
            throw new ConflictException("The Iceberg metadata in " + published.location() + " was written at " + written
                    + ", which is ahead of this machine's clock. Set the clock, wait, or "
                    + MetadataFolder.START_AGAIN);
        }
        return published;
    }

    private static TableMetadata newTable(MetadataFolder folder, LogState latest, Schema schema) {
        Map<String, String> properties = new HashMap<>();
        properties.put(TABLE_ID, latest.tableId());
        properties.put(TableProperties.FORMAT_VERSION, "2");
        // Iceberg's own clean-up must not delete the table's data files.
        properties.put(TableProperties.GC_ENABLED, "false");
        return TableMetadata.newTableMetadata(
                schema, PartitionSpec.unpartitioned(), folder.tableLocation(), properties);
    }

    private void followTags() {
        Map<String, SnapshotRef> refs = new HashMap<>();
        latest.marks().tags().forEach((tag, version) -> {
            if (tag.equals(SnapshotRef.MAIN_BRANCH)) {
                tagsLeftOut.put(tag, "Iceberg keeps this name for the current snapshot");
            } else if (Pin.parse(tag).isEmpty()) {
                try {
                    refs.put(
                            tag,
                            SnapshotRef.tagBuilder(snapshotOf(version).snapshotId())
                                    .build());
                } catch (UnsupportedFeatureException | NotFoundException e) {
                    tagsLeftOut.put(tag, String.valueOf(e.getMessage()));
                }
            }
        });
        List<String> gone = metadata().refs().keySet().stream()
                .filter(name -> !name.equals(SnapshotRef.MAIN_BRANCH) && !refs.containsKey(name))
                .toList();
        staged.edit(metadata -> {
            gone.forEach(metadata::removeRef);
            refs.forEach(metadata::setRef);
        });
    }

    private Snapshot snapshotOf(long version) {
        return metadata().snapshots().stream()
                .filter(snapshot -> Pin.of(snapshot).version() == version)
                .findFirst()
                .orElseGet(() -> snapshots.addAside(table.log().at(version)));
    }

    /** The current snapshot, the tagged ones, and those that were current within the table's retention. */
    private Set<Long> keptSnapshots() {
        Set<Long> kept = new HashSet<>();
        metadata().refs().values().forEach(ref -> kept.add(ref.snapshotId()));
        List<HistoryEntry> history = metadata().snapshotLog();
        Instant now = Instant.now();
        for (int index = Math.max(0, history.size() - MAX_HISTORY); index < history.size() - 1; index++) {
            Instant replaced = Instant.ofEpochMilli(history.get(index + 1).timestampMillis());
            if (Duration.between(replaced, now).compareTo(latest.retention()) < 0) {
                kept.add(history.get(index).snapshotId());
            }
        }
        return kept;
    }

    private void expire(Predicate<Snapshot> which) {
        List<Snapshot> expired = metadata().snapshots().stream().filter(which).toList();
        staged.edit(metadata -> metadata.removeSnapshots(expired));
    }
}
