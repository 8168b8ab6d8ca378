package io.ticklake.importer.internal.load;

import io.ticklake.Snapshot;
import io.ticklake.importer.ImportResult.Reason;
import io.ticklake.importer.ImportResult.Skipped;
import io.ticklake.importer.internal.map.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which files a table has, by the {@link Receipt} that each left in the commit that holds its rows. */
final class Ledger {
    record Entry(Input input, Receipt receipt) {}

    private final Snapshot snapshot;
    private final Map<String, List<Receipt>> byContent;
    private final Map<String, List<Receipt>> byPlace;
    private final Map<String, List<Receipt>> byName;
    /** The files that this load will record, by their content. */
    private final Map<String, List<Entry>> claimed = new HashMap<>();

    Ledger(Snapshot snapshot) {
        List<Receipt> receipts = snapshot.batches(Receipt.ID_PREFIX).keySet().stream()
                .filter(Receipt::isId)
                .map(Receipt::parse)
                .toList();
        this.snapshot = snapshot;
        this.byContent = index(receipts, Receipt::content);
        this.byPlace = index(receipts, Receipt::place);
        this.byName = index(receipts, Receipt::name);
    }

    /** Reads the whole file. */
    static Entry entryOf(Input input, Settings settings) {
        return new Entry(input, Receipt.of(input, Checksums.of(input), settings));
    }

    /**
     * Why a file need not be loaded; or null, and from then on it counts as taken. Files must be shown in order.
     *
     * @param anew whether what the table has is no reason. Two copies in one load still count as one file.
     */
    @Nullable
    Skipped admit(Entry entry, boolean anew) {
        Skipped known = anew ? null : recorded(entry).or(() -> changed(entry)).orElse(null);
        // Under a key a file that has grown or changed can be loaded whole: only its new ticks are stored.
        if (known != null
                && (known.reason() != Reason.CHANGED || snapshot.spec().key() == null)) {
            return known;
        }
        List<Entry> twins = claimed.computeIfAbsent(entry.receipt.content(), content -> new ArrayList<>());
        for (Entry twin : twins) {
            if (twin.receipt.overlaps(entry.receipt)) {
                return loadedBefore(entry.input.path(), "as " + twin.input.path() + ", of which it is a copy");
            }
        }
        twins.add(entry);
        return null;
    }

    /** Whether the table has other rows of these bytes, chosen by another filter, which may have taken some of the same. */
    boolean hasUnderAnotherFilter(Entry entry) {
        return byContent.getOrDefault(entry.receipt.content(), List.of()).stream()
                .anyMatch(old -> old.part().equals(entry.receipt.part()) && !old.choosesSameRows(entry.receipt));
    }

    /** The ids that committing a file adds. */
    Stream<String> newIds(Entry entry) {
        return Stream.of(entry.receipt.id())
                .filter(id -> snapshot.batchVersion(id).isEmpty());
    }

    static Skipped loadedBefore(Path file, String how) {
        return new Skipped(
                file,
                Reason.ALREADY_LOADED,
                file + " was already loaded " + how
                        + ", and was skipped; --again adds its rows once more, and --replace EXPR puts them in place of others");
    }

    private Optional<Skipped> recorded(Entry entry) {
        List<Receipt> same = overlapping(byContent.get(entry.receipt.content()), entry);
        return same.stream()
                .filter(entry.receipt::choosesSameRows)
                .findFirst()
                .map(old -> loadedBefore(
                        entry.input.path(),
                        inVersion(old) + (old.place().equals(entry.receipt.place()) ? "" : ", from another path")))
                .or(() -> same.stream()
                        .findFirst()
                        .map(old -> differs(
                                entry,
                                "shares rows with what other --records, --key or --where took from it "
                                        + inVersion(old))));
    }

    private Optional<Skipped> changed(Entry entry) {
        return overlapping(byPlace.get(entry.receipt.place()), entry).stream()
                .findFirst()
                .map(old -> differs(
                        entry, "has changed, or been packed or unpacked, since it was loaded " + inVersion(old)))
                .or(() -> grownFrom(entry)
                        .map(old ->
                                differs(entry, "has grown since it was loaded from another path " + inVersion(old))));
    }

    /** A loaded file of the same name with whose bytes this one starts. */
    private Optional<Receipt> grownFrom(Entry entry) {
        List<Receipt> shorter = overlapping(byName.get(entry.receipt.name()), entry).stream()
                .filter(old -> old.bytes() < entry.receipt.bytes())
                .toList();
        Map<Long, String> starts = Checksums.ofStarts(
                entry.input, shorter.stream().map(Receipt::bytes).toList());
        return shorter.stream()
                .filter(old -> old.checksum().equals(starts.get(old.bytes())))
                .findFirst();
    }

    private String inVersion(Receipt old) {
        return "in version " + snapshot.batchVersion(old.id()).orElseThrow();
    }

    private static Skipped differs(Entry entry, String how) {
        return new Skipped(
                entry.input.path(),
                Reason.CHANGED,
                entry.input.path() + " " + how
                        + ", and was skipped; --replace EXPR puts its rows in place of the old ones, and --again adds them");
    }

    private static List<Receipt> overlapping(@Nullable List<Receipt> receipts, Entry entry) {
        return receipts == null
                ? List.of()
                : receipts.stream().filter(entry.receipt::overlaps).toList();
    }

    private static Map<String, List<Receipt>> index(List<Receipt> receipts, Function<Receipt, String> key) {
        return receipts.stream().collect(Collectors.groupingBy(key));
    }
}
