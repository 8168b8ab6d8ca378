package io.ticklake.engine.internal.table;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Compaction;
import io.ticklake.Copy;
import io.ticklake.Diff;
import io.ticklake.Lake;
import io.ticklake.LiveWriter;
import io.ticklake.OnDuplicate;
import io.ticklake.Snapshot;
import io.ticklake.TableSpec;
import io.ticklake.TableStatus;
import io.ticklake.Tail;
import io.ticklake.Transaction;
import io.ticklake.Vacuum;
import io.ticklake.Verification;
import io.ticklake.engine.internal.copy.TableCopy;
import io.ticklake.engine.internal.live.JournalingWriter;
import io.ticklake.engine.internal.live.LiveTable;
import io.ticklake.engine.internal.scan.FileFolder;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.upkeep.Maintainable;
import io.ticklake.engine.internal.upkeep.StatusReader;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.BatchIdentity;
import io.ticklake.txlog.internal.TableLog;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** A table's log, joined to its lake. */
final class EngineTable implements Maintainable {
    private final TableFiles files;

    EngineTable(EngineLake lake, String name, TableLog log) {
        files = new TableFiles(lake, name, log);
    }

    @Override
    public String name() {
        return files.name();
    }

    @Override
    public Snapshot snapshot() {
        return new EngineSnapshot(files, log().latest());
    }

    @Override
    public Snapshot at(long version) {
        return new EngineSnapshot(files, log().at(version));
    }

    @Override
    public Snapshot at(Instant time) {
        return new EngineSnapshot(files, log().at(time));
    }

    @Override
    public Snapshot at(String tag) {
        return new EngineSnapshot(files, log().at(tag));
    }

    @Override
    public Diff diff(long fromVersion, long toVersion) {
        return Differ.between(files, log().at(fromVersion), log().at(toVersion));
    }

    @Override
    public SortedMap<String, Long> tags() {
        return log().latest().marks().tags();
    }

    @Override
    public Map<String, String> tagMetadata(String tag) {
        return log().tagMetadata(tag);
    }

    @Override
    public void untag(String tag) {
        log().untag(tag);
    }

    @Override
    public Transaction begin() {
        return new EngineTransaction(files, BatchIdentity.none());
    }

    @Override
    public LiveWriter liveWriter(String writer, Duration interval, int rows) {
        EngineLake lake = files.lake();
        LiveTable live = new LiveTable(
                lake,
                name(),
                lake.locate(name()),
                log(),
                files.resources(),
                range -> new EngineTransaction(files, range));
        return JournalingWriter.start(live, writer, interval, rows);
    }

    @Override
    public Tail tail(long fromVersion) {
        return new EngineTail(files, fromVersion);
    }

    @Override
    public Commit addColumn(String name, ColumnType type) {
        return log().addColumn(name, type);
    }

    @Override
    public Commit setRetention(Duration retention) {
        return log().setRetention(retention);
    }

    @Override
    public Commit dedupe(List<String> keyColumns, OnDuplicate onDuplicate) {
        return Deduplicator.dedupe(files, keyColumns, onDuplicate);
    }

    @Override
    public Commit restore(long version) {
        return log().restore(version);
    }

    @Override
    public Optional<Commit> compact(Compaction options) {
        return Compactor.compact(files, options, /* sparing= */ false);
    }

    @Override
    public Optional<Commit> compactSparingly() {
        return Compactor.compact(files, Compaction.DEFAULTS, /* sparing= */ true);
    }

    @Override
    public List<List<FileEntry>> sparingMerges(TableSpec spec, List<FileEntry> entries) {
        return Compactor.foreseeSparing(spec, entries);
    }

    @Override
    public Vacuum.Report vacuum(Vacuum options) {
        return log().vacuum(options);
    }

    @Override
    public Verification verify() {
        return Verifier.verify(files);
    }

    @Override
    public TableStatus status() {
        return StatusReader.read(this);
    }

    @Override
    public Copy.Report copyTo(Lake destination, String name, Copy options) {
        FileSet source = files.fileSet(log().lastSound().spec(), List.of());
        return TableCopy.run(log(), source, EngineLake.logsFor(destination, name), name, options);
    }

    @Override
    public String toString() {
        return name();
    }

    @Override
    public FileFolder folder() {
        return files.fileSet(log().known().spec(), List.of()).folder();
    }

    @Override
    public FileSet fileSet(TableSpec spec, List<FileEntry> entries) {
        return files.fileSet(spec, entries);
    }

    @Override
    public Resources resources() {
        return files.resources();
    }

    @Override
    public TableLog log() {
        files.resources().requireOpen();
        return files.log();
    }
}
