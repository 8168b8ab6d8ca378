package io.ticklake.importer.internal.ledger;

import static java.util.Objects.requireNonNull;

import io.ticklake.OnDuplicate;
import io.ticklake.Snapshot;
import io.ticklake.TickKey;
import io.ticklake.engine.internal.bulk.BulkAccess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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

    private final SortedMap<String, Long> usedIds;
    private final Map<Receipt, Long> versions = new LinkedHashMap<>();

    final Index<FileReceipt, Content> filesByContent = new Index<>();
    final Index<ContentReceipt, String> contentsByHead = new Index<>();
    final Index<ContentReceipt, String> contentsByName = new Index<>();
    final Index<ContentReceipt, String> contentsByPlace = new Index<>();

    // The receipts of release 0.1, which have no content receipts beside them.
    final Index<FileReceipt, Content> oldFilesByContent = new Index<>();
    final Index<FileReceipt, String> oldFilesByName = new Index<>();
    final Index<FileReceipt, String> oldFilesByPlace = new Index<>();

    /** Receipts by one of their parts. */
    static final class Index<R, K> {
        private final Map<K, List<R>> byKey = new HashMap<>();

        List<R> get(@Nullable K key) {
            return byKey.getOrDefault(key, List.of());
        }

        private void add(K key, R receipt) {
            byKey.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(receipt);
        }
    }

    Receipts(Snapshot snapshot) {
        this.usedIds = snapshot.batches(Receipt.PREFIX);
        Set<String> undone =
                usedIds.isEmpty() ? Set.of() : BulkAccess.loads(snapshot).undoneAmong(usedIds.keySet());
        usedIds.forEach((id, version) -> Receipt.parse(REPEAT.matcher(id).replaceFirst(""))
                .filter(receipt -> !undone.contains(id))
                .ifPresent(receipt -> versions.merge(receipt, version, Math::max)));
        TickKey key = snapshot.spec().key();
        if (key != null && key.onDuplicate() == OnDuplicate.REPLACE) {
            keepLatest(FileReceipt.class, file -> List.of(file.place(), file.statedValues(), file.rows()));
            keepLatest(
                    ContentReceipt.class,
                    entry -> List.of(entry.place(), entry.name(), entry.statedValues(), entry.rows()));
        }
        Set<Long> versionsWithContents = new HashSet<>();
        for (ContentReceipt content : all(ContentReceipt.class)) {
            versionsWithContents.add(versionOf(content));
            contentsByHead.add(content.head(), content);
            contentsByName.add(content.name(), content);
            contentsByPlace.add(content.place(), content);
        }
        for (FileReceipt file : all(FileReceipt.class)) {
            filesByContent.add(file.stored(), file);
            if (!versionsWithContents.contains(versionOf(file))) {
                oldFilesByContent.add(file.stored(), file);
                oldFilesByName.add(file.name(), file);
                oldFilesByPlace.add(file.place(), file);
            }
        }
    }

    <R extends Receipt> List<R> all(Class<R> kind) {
        return versions.keySet().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    boolean isEmpty() {
        return versions.isEmpty();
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
        for (int repeat = 2; usedIds.containsKey(free); repeat++) {
            free = id + "#" + repeat;
        }
        return free;
    }

    /** Forgets all but the last load of each file. Under a key that replaces, a file that changes back must load again. */
    private <R extends Receipt> void keepLatest(Class<R> kind, Function<R, List<Object>> origin) {
        Map<List<Object>, Long> latest =
                all(kind).stream().collect(Collectors.toMap(origin, this::versionOf, Math::max));
        all(kind).stream()
                .filter(receipt -> versionOf(receipt) < requireNonNull(latest.get(origin.apply(receipt))))
                .forEach(versions::remove);
    }
}
