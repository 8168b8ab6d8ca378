package io.ticklake.importer.internal.ledger;

import io.ticklake.Meter;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.importer.internal.find.TableInput;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.store.ObjectInfo;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import io.ticklake.txlog.internal.codec.DeltaSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The ledger's rules for Delta tables. Of one that has only gained rows since it was loaded, those are loaded. If it has
 * lost or changed any, it is refused. A refusal is thrown.
 */
final class TableJudge {
    private final Receipts receipts;
    private final TableSpec target;
    private final boolean again;
    private final Map<String, TableInput> claimed = new HashMap<>();

    TableJudge(Receipts receipts, TableSpec target, boolean again) {
        this.receipts = receipts;
        this.target = target;
        this.again = again;
    }

    Verdict judge(TableInput input, Selection selection) {
        TableReceipt now = TableReceipt.of(input, selection);
        TableInput copy = claimed.putIfAbsent(now.table(), input);
        if (copy != null) {
            throw new InvalidInputException(
                    input.label() + " and " + copy.label() + " are copies of one table; import one of them");
        }
        List<TableReceipt> earlier = receipts.all(TableReceipt.class).stream()
                .filter(then -> !again && Hashes.agree(then.statedValues(), now.statedValues()))
                .filter(then -> then.table().equals(now.table()) || then.place().equals(now.place()))
                .sorted(Comparator.comparingLong(receipts::versionOf))
                .toList();
        if (earlier.isEmpty()) {
            return new PendingTable(input, now, List.of(), receipts);
        }
        TableReceipt last = earlier.get(earlier.size() - 1);
        // Loads under several filters may have ended at one state of the table.
        List<TableReceipt> atLast = earlier.stream()
                .filter(then -> then.files().equals(last.files()))
                .toList();
        boolean covered = atLast.stream().anyMatch(then -> then.rows().covers(now.rows()));
        Optional<List<FileEntry>> added = hasReusedName(last, input)
                ? Optional.empty()
                : last.files().equals(now.files()) ? Optional.of(List.of()) : addedSince(last, input);
        if (covered && added.filter(List::isEmpty).isPresent()) {
            return Verdict.Known.loaded(input, receipts.inVersion(last));
        } else if (added.isPresent()
                && atLast.stream().anyMatch(then -> then.rows().equals(now.rows()))) {
            String note = input.label() + " was loaded up to its version " + last.version()
                    + ", so only later rows were added";
            return new PendingTable(input.only(added.get()), now, List.of(note), receipts);
        } else if (target.key() != null) {
            return new PendingTable(input, now, List.of(), receipts);
        }
        throw new InvalidInputException(input.label() + " was loaded " + receipts.inVersion(last)
                + (added.isPresent()
                        ? " with another --where"
                        : ", and has since lost or changed rows, or no longer has its version " + last.version())
                + ". Import it with --replace EXPR, which puts its rows in place of those that match: \""
                + target.timeColumn() + " IS NOT NULL\" matches all");
    }

    /** Whether a loaded column's name has passed to another column, which changes every row and no file. */
    private static boolean hasReusedName(TableReceipt loaded, TableInput input) {
        PhysicalNames now = input.version().deltaSchema().names();
        try {
            DeltaSchema then = now.isMapped() ? input.log().at(loaded.version()).deltaSchema() : null;
            return then != null
                    && then.flat().names().stream()
                            .anyMatch(name -> now.fields().containsKey(name) && !now.agrees(name, then.names()));
        } catch (NotFoundException expired) {
            return false;
        }
    }

    /** The files that brought the rows of later versions; empty if one of those removed rows, or nobody can tell. */
    private static Optional<List<FileEntry>> addedSince(TableReceipt loaded, TableInput input) {
        LogState now = input.version();
        try {
            LogState state = input.log().at(loaded.version());
            if (!TableReceipt.filesOf(state).equals(loaded.files()) || state.version() > now.version()) {
                return Optional.empty();
            }
            List<FileEntry> added = new ArrayList<>();
            while (state.version() < now.version()) {
                TableLog.Step step = input.log().stepFrom(state).orElse(null);
                if (step == null || step.removesRows()) {
                    return Optional.empty();
                } else if (step.addsRows()) {
                    added.addAll(step.state().withColumnsOf(now).filesNotIn(state));
                }
                state = step.state();
            }
            return Optional.of(added).filter(files -> stillStored(files, input));
        } catch (NotFoundException expired) {
            return Optional.empty();
        }
    }

    /** A file that a compaction has replaced is there only until the next vacuum. */
    private static boolean stillStored(List<FileEntry> files, TableInput input) {
        return files.stream()
                .filter(file -> !input.version().contains(file.path()))
                .map(file -> input.key() + "/" + file.path())
                .allMatch(key -> {
                    try (Stream<ObjectInfo> objects = input.store().list(key, "", new Meter())) {
                        return objects.findFirst()
                                .filter(object -> object.key().equals(key))
                                .isPresent();
                    }
                });
    }

    private record PendingTable(TableInput input, TableReceipt receipt, List<String> notes, Receipts receipts)
            implements Verdict.Pending {
        /** The second id numbers the loads of this table, so two that race conflict even if they read different versions. */
        @Override
        public Stream<String> newIds() {
            return Stream.concat(
                    receipts.newId(receipt), Stream.of(receipts.firstFree(Receipt.PREFIX + "turn/" + receipt.table())));
        }
    }
}
