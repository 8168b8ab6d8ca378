package io.ticklake.iceberg;

import io.ticklake.Table;
import io.ticklake.iceberg.internal.Exporter;
import java.util.Map;

/**
 * Keeps Iceberg metadata in a table's {@code _ticklake/iceberg} folder, over the table's own Parquet files.
 *
 * <pre>{@code
 * String metadata = Iceberg.export(lake.table("trades")).metadataLocation();
 * }</pre>
 */
public final class Iceberg {
    /**
     * What Iceberg's readers see after an export.
     *
     * @param metadataLocation the path or URI of the newest metadata file
     * @param version the table's version from which the current snapshot was made
     * @param changed false if the metadata was up to date already
     * @param tagsLeftOut the table's tags that Iceberg's readers do not see, each with the reason
     */
    public record Export(String metadataLocation, long version, boolean changed, Map<String, String> tagsLeftOut) {}

    private Iceberg() {}

    /**
     * Adds a snapshot of the latest version, unless its files and columns are the last snapshot's, and brings the tags
     * up to date. Each snapshot is pinned against vacuum by a tag of its own, until an export finds it replaced for longer
     * than the table's retention. Safe beside writers, vacuum and other exports, and if the process is killed.
     *
     * @throws io.ticklake.error.UnsupportedFeatureException if an Iceberg reader could misread the latest version; the
     *     message names the feature or the file
     */
    public static Export export(Table table) {
        return new Exporter(table).export();
    }

    /**
     * Deletes the Iceberg metadata and the tags that pin its snapshots, and says whether there were any. No export of the
     * table may run meanwhile.
     */
    public static boolean remove(Table table) {
        return new Exporter(table).remove();
    }
}
