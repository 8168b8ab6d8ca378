package io.ticklake.engine.internal.scan;

import io.ticklake.Column;
import io.ticklake.Meter;
import io.ticklake.engine.internal.cache.folder.CacheFolder;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import io.ticklake.txlog.internal.Cutoff;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scan runs over: files of one table, whether a log, a folder or a compaction listed them. {@link Footers} opens
 * them, and {@link Pruning} chooses their pages.
 *
 * @param resources those of the lake that reads them
 * @param files in order of arrival
 * @param cutoff that of their version, if they are those of a snapshot
 */
public record FileSet(Resources resources, FileFolder folder, SourceSpec table, List<FileEntry> files, Cutoff cutoff) {
    public FileSet(Resources resources, FileFolder folder, SourceSpec table, List<FileEntry> files) {
        this(resources, folder, table, files, Cutoff.NONE);
    }

    public FileSet cutoff(Cutoff value) {
        return new FileSet(resources, folder, table, files, value);
    }

    /** The same table, with only these files. */
    public FileSet files(List<FileEntry> chosen) {
        return new FileSet(resources, folder, table, chosen, cutoff);
    }

    /** The same files, under another description of their table. */
    public FileSet table(SourceSpec described) {
        return new FileSet(resources, folder, described, files, cutoff);
    }

    public FileSet meteredBy(Meter another) {
        return new FileSet(resources, folder.meteredBy(another), table, files, cutoff);
    }

    /** The same files, for a read that is not worth a place in the replay cache. */
    public FileSet forOneRead() {
        return new FileSet(resources, folder.forOneRead(), table, files, cutoff);
    }

    /** The lake's replay cache, if it has one that can be used now and may keep the rows that match. */
    public @Nullable CacheFolder replayCache(Predicate predicate) {
        CacheFolder cache = resources.replayCache();
        return cache != null
                        && !folder.readOnce()
                        && candidates(predicate).stream().allMatch(folder::hasLastingIdentity)
                        && cache.claim()
                ? cache
                : null;
    }

    /** The files that the log's statistics do not rule out, in order of arrival. */
    public List<FileEntry> candidates(Predicate predicate) {
        return files.stream()
                .filter(file -> Pruning.verdict(file, predicate) != Verdict.NONE)
                .toList();
    }

    /** Its table's folder as the store locates it, or else each of its files. */
    public List<String> locations() {
        return folder.prefix().isEmpty() ? files.stream().map(folder::locate).toList() : List.of(folder.location());
    }

    public Column timeColumn() {
        return table.schema().column(table.timeColumn());
    }
}
