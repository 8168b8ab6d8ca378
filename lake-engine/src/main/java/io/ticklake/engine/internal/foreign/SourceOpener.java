package io.ticklake.engine.internal.foreign;

import io.ticklake.Column;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.SourceOptions;
import io.ticklake.engine.internal.query.EngineScan;
import io.ticklake.engine.internal.query.Origin;
import io.ticklake.engine.internal.scan.FileFolder;
import io.ticklake.engine.internal.scan.FileIdentities;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.FooterCache;
import io.ticklake.engine.internal.scan.PartitionValues;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.FileEntry;
import io.ticklake.parquet.internal.read.WallClock;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds out what a name in a lake is, and makes a scan of it. */
public record SourceOpener(Resources resources, ObjectStore store, FooterCache footers, Meter meter) {
    public Scan open(String name, SourceOptions options) {
        ListingRecorder listing = new ListingRecorder(store);
        // The name only says which guess to try first: Spark calls its folders x.parquet too.
        Optional<FileEntry> file =
                ParquetListing.isDataFile(name) ? ParquetListing.file(listing, name, meter) : Optional.empty();
        if (file.isPresent()) {
            return scanFiles(name, "", List.of(file.get()), listing, options);
        }
        Optional<TableLog> log = TableLog.open(store, name, resources.options().clock(), meter);
        if (log.isPresent()) {
            return scanVersion(name, versionOf(log.get(), options), options);
        }
        List<FileEntry> files = ParquetListing.folder(listing, name + "/", meter);
        if (!files.isEmpty()) {
            ParquetListing.requireOutsideTables(store, name, meter);
            return scanFiles(name, name + "/", files, listing, options);
        }
        FileEntry other = ParquetListing.file(listing, name, meter)
                .orElseThrow(() -> new NotFoundException(
                        "There is no table at " + store.locate(name) + ", nor a Parquet file or a folder of them"));
        return scanFiles(name, "", List.of(other), listing, options);
    }

    /**
     * The files of another version of a table, to be read like those given. They may have been vacuumed.
     *
     * @throws NotFoundException if the table has no log, or its log no longer has the version
     */
    public static FileSet at(FileSet table, long version) {
        FileFolder folder = table.folder();
        String name = folder.prefix().replaceFirst("/$", "");
        LogState state = TableLog.open(
                        folder.store(), name, table.resources().options().clock(), folder.meter())
                .orElseThrow(() -> new NotFoundException(folder.location() + " has no versions"))
                .atEvenIfExpired(version);
        return table.files(state.hasSpec() ? state.files() : foreignFiles(state, table.table()));
    }

    private static LogState versionOf(TableLog log, SourceOptions options) {
        if (options.version() != null) {
            return log.at(options.version());
        } else if (options.at() != null) {
            return log.at(options.at());
        }
        return options.tag() != null ? log.at(options.tag()) : log.known();
    }

    private Scan scanVersion(String name, LogState state, SourceOptions options) {
        SourceSpec spec;
        FileIdentities identities = FileIdentities.OWN_TABLE;
        List<FileEntry> files = state.files();
        if (state.hasSpec()) {
            spec = SourceSpec.of(state.spec());
            Roles.requireUnchanged(spec, options, store.locate(name));
        } else {
            spec = Roles.assign(ForeignColumns.of(state), options, store.locate(name));
            files = foreignFiles(state, spec);
            identities = new FileIdentities(state.tableId(), listReusableNames(name + "/", files));
        }
        return new EngineScan(
                fileSet(name + "/", spec, files, identities)
                        .cutoff(state.marks().cutoff()),
                new Origin(name, options.version(state.version())));
    }

    private static List<FileEntry> foreignFiles(LogState state, SourceSpec spec) {
        return inInstants(
                state.files().stream()
                        .map(file -> PartitionValues.withStats(file.withoutLayout(), spec.schema()))
                        .toList(),
                spec);
    }

    /** Delta's writers put a UUID into each name, so only a table that was converted or made by hand is listed. */
    private Map<String, ObjectInfo> listReusableNames(String prefix, List<FileEntry> files) {
        Set<String> keys = files.stream()
                .filter(file -> !FileIdentities.isUniqueName(file.path()))
                .map(file -> prefix + file.path())
                .collect(Collectors.toSet());
        if (keys.isEmpty()) {
            return Map.of();
        }
        try (Stream<ObjectInfo> objects = store.list(prefix, "", meter)) {
            return objects.filter(object -> keys.contains(object.key()))
                    .collect(Collectors.toUnmodifiableMap(ObjectInfo::key, object -> object));
        }
    }

    private Scan scanFiles(
            String name, String prefix, List<FileEntry> files, ListingRecorder listing, SourceOptions options) {
        String location = store.locate(name);
        if (options.version() != null || options.at() != null || options.tag() != null) {
            throw new InvalidInputException(
                    location + " is plain Parquet with no log, so it has no versions or tags to choose from");
        } else if (store.readHints().cached()) {
            throw new InvalidInputException(
                    location + " is plain Parquet, which can be overwritten and so leave a disk cache stale;"
                            + " read it without the cache, or import it into a table");
        }
        FileIdentities identities = new FileIdentities("", listing.seen());
        FileSet unknown = fileSet(
                prefix,
                new SourceSpec(
                        Schema.of(),
                        null,
                        null,
                        null,
                        null,
                        Session.UTC,
                        ColumnMeanings.guess(Schema.of()),
                        false,
                        WallClock.NONE,
                        Map.of(),
                        true),
                files,
                identities);
        FolderSchema folder =
                new FolderSchema(unknown, Objects.requireNonNullElse(options.symbolColumn(), Roles.DEFAULT_SYMBOL));
        SourceSpec spec = Roles.assign(folder.columns(), options, location);
        return new EngineScan(
                fileSet(prefix, spec, inInstants(folder.files(), spec), identities), new Origin(name, options));
    }

    /** The files, with their bounds on times that have no zone turned into bounds on instants. */
    private static List<FileEntry> inInstants(List<FileEntry> files, SourceSpec spec) {
        List<FileEntry> result = new ArrayList<>(files);
        for (String name : spec.wallClock().columns()) {
            Column column = spec.schema().column(name);
            result.replaceAll(file -> file.withStats(name, spec.wallClock().toInstants(column, file.statsOf(name))));
        }
        return result;
    }

    private FileSet fileSet(String prefix, SourceSpec spec, List<FileEntry> files, FileIdentities identities) {
        return new FileSet(resources, new FileFolder(store, prefix, identities, footers, meter, false), spec, files);
    }
}
