package io.ticklake.engine.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.internal.filter.Predicate;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Hashes all that decides an ordered scan's rows, but for their range of time: the table and how it is read, the columns,
 * the files with their arrival keys and deletion vectors, and the filter. Data files never change, so an entry cannot be stale.
 * Not thread-safe.
 */
final class EntryKeys {
    private static final int KEY_BYTES = 16;

    /** The files of one arrival key may be listed in any order. */
    private static final Comparator<FileEntry> CANONICAL = FileEntry.ARRIVAL_ORDER.thenComparing(FileEntry::path);

    private final FileSet source;
    private final MessageDigest hash;
    private final byte[] ofScan;

    EntryKeys(FileSet source, Schema columns) {
        this.source = source;
        try {
            this.hash = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
        SourceSpec table = source.table();
        add(source.folder().location());
        add(String.valueOf(table.time()));
        add(String.valueOf(table.start()));
        add(String.valueOf(table.symbol()));
        add(String.valueOf(table.sequenceColumn()));
        add(table.session().toString());
        add(table.wallClock().zone().getId());
        add(new TreeSet<>(table.wallClock().columns()).toString());
        columns.columns().forEach(column -> add(column.toString()));
        // A name may have passed to another column, with no change to any file.
        source.files().stream()
                .map(FileEntry::names)
                .filter(PhysicalNames::isMapped)
                .findFirst()
                .ifPresent(names -> add(names.toString()));
        this.ofScan = hash.digest();
    }

    /** The key of the rows of some files that match a filter. A condition that all their rows meet makes no difference. */
    String of(List<FileEntry> files, Predicate filter) {
        hash.update(ofScan);
        add(files.size());
        files.stream().sorted(CANONICAL).forEachOrdered(this::add);
        add(filter.given(column -> statsOf(files, column)));
        return HexFormat.of().formatHex(hash.digest(), 0, KEY_BYTES);
    }

    private static ColumnStats statsOf(List<FileEntry> files, Column column) {
        return files.stream()
                .map(file -> file.statsOf(column.name()))
                .reduce(ColumnStats::merge)
                .orElse(ColumnStats.UNKNOWN);
    }

    private void add(FileEntry file) {
        Arrival arrival = file.arrival();
        add(source.folder().describeIdentity(file));
        add(arrival == null ? -1 : arrival.version());
        add(arrival == null ? -1 : arrival.write());
        if (file.vector() != null) {
            add(file.vector().id());
        }
        add(file.partitionValues().size());
        new TreeMap<>(file.partitionValues()).forEach((column, value) -> {
            add(column);
            add(value);
        });
    }

    private void add(Predicate filter) {
        if (filter instanceof Predicate.Leaf leaf) {
            add(leaf.matchesNull() ? "null or" : "value");
            add(leaf.column().toString());
            add(leaf.keys().startsInside() ? 1 : 0);
            add(leaf.keys().edges().size());
            leaf.keys().edges().forEach(this::add);
        } else {
            Predicate.Junction junction = (Predicate.Junction) filter;
            add(junction.conjunction() ? "and" : "or");
            add(junction.terms().size());
            junction.terms().forEach(this::add);
        }
    }

    private void add(Key key) {
        if (key instanceof Key.Fixed) {
            add(key.asLong());
        } else {
            add(key.asBytes());
        }
    }

    private void add(String text) {
        add(text.getBytes(UTF_8));
    }

    /** The length goes first, so that no two sequences of parts give the same bytes. */
    private void add(byte[] bytes) {
        add(bytes.length);
        hash.update(bytes);
    }

    private void add(long number) {
        hash.update(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    }
}
