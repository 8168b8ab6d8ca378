package io.ticklake.importer.internal.ledger;

import static java.util.Objects.requireNonNull;

import io.ticklake.OnDuplicate;
import io.ticklake.Snapshot;
import io.ticklake.TickKey;
import io.ticklake.engine.internal.bulk.BulkAccess;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The receipts of one version of a table, without those of loads that a restore has undone. An id stays taken for good,
 * so a load that is done again records {@code id#2}, and so on. Immutable.
 */
final class Receipts {
    private static final Pattern REPEAT = Pattern.compile("#\\d+$");

    private final SortedMap<String, Long> taken;
    private final Map<Receipt, Long> versions = new LinkedHashMap<>();

    final Index<FileReceipt, Content> filesByContent;
    final Index<ContentReceipt, String> contentsByHead;
    final Index<ContentReceipt, String> contentsByName;
    final Index<ContentReceipt, String> contentsByPlace;

    /** Those of release 0.1, which have no content receipts beside them. */
    final Index<FileReceipt, Content> oldFilesByContent;

    final Index<FileReceipt, String> oldFilesByName;
    final Index<FileReceipt, String> oldFilesByPlace;

    /** Receipts by one of their parts. */
    static final class Index<R, K> {
        private final Map<K, List<R>> byKey;

        Index(List<R> receipts, Function<R, K> key) {
            this.byKey = receipts.stream().collect(Collectors.groupingBy(key));
        }

        List<R> get(@Nullable K key) {
            return byKey.getOrDefault(key, List.of());
        }
    }

    Receipts(Snapshot snapshot) {
        this.taken = snapshot.batches(Receipt.PREFIX);
        Set<String> undone = BulkAccess.loads(snapshot).undoneAmong(taken.keySet());
        taken.forEach((id, version) -> Receipt.parse(REPEAT.matcher(id).replaceFirst(""))
                .filter(receipt -> !undone.contains(id))
                .ifPresent(receipt -> versions.merge(receipt, version, Math::max)));
        TickKey key = snapshot.spec().key();
        if (key != null && key.onDuplicate() == OnDuplicate.REPLACE) {
            keepLatest(FileReceipt.class, file -> List.of(file.place(), file.asked(), file.rows()));
            keepLatest(
                    ContentReceipt.class, entry -> List.of(entry.place(), entry.name(), entry.asked(), entry.rows()));
        }
        List<ContentReceipt> contents = all(ContentReceipt.class);
        Set<Long> withContents = contents.stream().map(this::versionOf).collect(Collectors.toSet());
        List<FileReceipt> oldFiles = all(FileReceipt.class).stream()
                .filter(file -> !withContents.contains(versionOf(file)))
                .toList();
        this.filesByContent = new Index<>(all(FileReceipt.class), FileReceipt::stored);
        this.contentsByHead = new Index<>(contents, ContentReceipt::head);
        this.contentsByName = new Index<>(contents, ContentReceipt::name);
        this.contentsByPlace = new Index<>(contents, ContentReceipt::place);
        this.oldFilesByContent = new Index<>(oldFiles, FileReceipt::stored);
        this.oldFilesByName = new Index<>(oldFiles, FileReceipt::name);
        this.oldFilesByPlace = new Index<>(oldFiles, FileReceipt::place);
    }

    <R extends Receipt> List<R> all(Class<R> kind) {
        return versions.keySet().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** The version of the table that holds a receipt's rows. */
    long versionOf(Receipt receipt) {
        return requireNonNull(versions.get(receipt));
    }

    String inVersion(Receipt receipt) {
        return "in version " + versionOf(receipt);
    }

    /** The id that records a receipt, unless it is on record. */
    Stream<String> newId(Receipt receipt) {
        return versions.containsKey(receipt) ? Stream.empty() : Stream.of(firstFree(receipt.id()));
    }

    /** The id or its first repeat that is not taken. Loads that race come to the same. */
    String firstFree(String id) {
        String free = id;
        for (int repeat = 2; taken.containsKey(free); repeat++) {
            free = id + "#" + repeat;
        }
        return free;
    }

    /** Where the last load of a tick wins, a file that changes back to what it was must load again. */
    private <R extends Receipt> void keepLatest(Class<R> kind, Function<R, List<Object>> origin) {
        Map<List<Object>, Long> latest =
                all(kind).stream().collect(Collectors.toMap(origin, this::versionOf, Math::max));
        all(kind).stream()
                .filter(receipt -> versionOf(receipt) < requireNonNull(latest.get(origin.apply(receipt))))
                .forEach(versions::remove);
    }
}
