package io.ticklake.iceberg.internal;

import io.ticklake.Table;
import io.ticklake.engine.internal.bulk.TableAccess;
import io.ticklake.error.ConflictException;
import io.ticklake.error.NotFoundException;
import io.ticklake.iceberg.Iceberg;
import io.ticklake.txlog.internal.LogState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/**
 * Exports a table. The order of the steps is what makes that safe beside vacuum and other exports, and against a kill:
 *
 * <ol>
 *   <li><b>Draft</b>: {@link Pin pin} each new snapshot's version, and write its manifests.
 *   <li><b>Publish</b> the next metadata file, if it is absent. The loser of a race starts again.
 *   <li><b>Tidy</b>: delete what leads to the expired snapshots, and only then release their pins.
 * </ol>
 *
 * <p>Manifests and pins are named after the export that they are for. Once that export is published, those that it does not
 * use can never be used again. So tidying also clears up after lost races and kills, and spares an export that is under way.
 */
public final class Exporter {
    private static final int MAX_ATTEMPTS = 25;

    private final TableAccess table;
    private final MetadataFolder folder;

    public Exporter(Table table) {
        this.table = TableAccess.of(table);
        folder = new MetadataFolder(this.table.folder());
    }

    public Iceberg.Export export() {
        boolean changed = false;
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            long previous = folder.list().newest();
            LogState latest = table.log().latestConfirmed();
            try {
                Draft draft = new Draft(table, folder, previous, latest);
                draft.catchUp();
                long export = draft.differsFromPublished() ? previous + 1 : previous;
                changed |= export > previous;
                if ((export == previous || folder.publish(export, draft.metadata()))
                        && tidy(export, draft.metadata())) {
                    long version = Pin.of(draft.metadata().currentSnapshot()).version();
                    return new Iceberg.Export(folder.locateMetadata(export), version, changed, draft.tagsLeftOut());
                }
            } catch (NotFoundException e) {
                // Unless another export or a vacuum has overtaken this attempt, the file is really missing.
                if (folder.list().newest() == previous
                        && table.log().latest().marks().keeps(latest.version())) {
                    throw e;
                }
            }
        }
        throw new ConflictException("Other exports or vacuums overtook each of " + MAX_ATTEMPTS + " attempts to write "
                + folder.tableLocation() + ", or the store gave no clear answer; export again");
    }

    public boolean remove() {
        boolean hadMetadata = folder.clear();
        List<Pin> pins = pins();
        pins.forEach(this::release);
        return hadMetadata || !pins.isEmpty();
    }

    /** Returns false, and deletes nothing, if a later export has been published. The hint may then be behind. */
    private boolean tidy(long export, TableMetadata metadata) {
        List<Pin> pins = pins();
        folder.pointHintAt(export);
        MetadataFolder.Listing listing = folder.list();
        if (listing.newest() != export) {
            return false;
        }
        // An earlier metadata file stays for as long as its current snapshot does.
        Snapshot oldest = metadata.snapshot(metadata.snapshotLog().get(0).snapshotId());
        long firstKept = Math.max(Pin.of(oldest).export(), export - Draft.MAX_HISTORY + 1);
        folder.delete(listing.metadataFiles().stream().filter(file -> file.export() < firstKept));

        Set<String> used = table.resources().requestAll(metadata.snapshots().iterator(), this::avroFilesOf).stream()
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        folder.delete(listing.avroFiles().stream()
                .filter(file -> file.export() <= export && !used.contains(folder.locate(file.name()))));

        // The pins were read before the listing, so one beyond the next export is left from metadata that is gone.
        Set<Pin> needed = metadata.snapshots().stream().map(Pin::of).collect(Collectors.toSet());
        pins.stream()
                .filter(pin -> pin.export() != export + 1 && !needed.contains(pin))
                .forEach(this::release);
        return true;
    }

    private List<String> avroFilesOf(Snapshot snapshot) {
        List<String> locations = new ArrayList<>(List.of(snapshot.manifestListLocation()));
        MetadataFolder.parse(snapshot.manifestListLocation(), () -> snapshot.allManifests(folder.io()))
                .forEach(manifest -> locations.add(manifest.path()));
        return locations;
    }

    private List<Pin> pins() {
        return table.log().latest().marks().tags().keySet().stream()
                .map(Pin::parse)
                .flatMap(Optional::stream)
                .toList();
    }

    private void release(Pin pin) {
        try {
            table.log().untag(pin.tag());
        } catch (NotFoundException e) {
            // Another export may have released it first.
            if (pins().contains(pin)) {
                throw e;
            }
        }
    }
}
