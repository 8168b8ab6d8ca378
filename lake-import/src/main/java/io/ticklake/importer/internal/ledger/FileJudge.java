package io.ticklake.importer.internal.ledger;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Predicate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ledger's rules for files. They must be shown in the order of loading. A refusal is thrown. */
final class FileJudge {
    /** Rows that an earlier load took from the same content. {@code filter} is empty if its text is not known. */
    private record EarlierLoad(Receipt receipt, String filter) {}

    /** What makes two members the same ticks, of which only one is loaded. */
    private record Identity(Content content, String addedValues, Selection.Rows rows) {}

    /** A member that this load will record. */
    private record Claim(Input input, String member) {}

    private final Receipts receipts;
    private final TableSpec table;
    private final boolean again;
    private final Map<Identity, Claim> claims = new HashMap<>();
    private final Map<String, Input> claimedPlaces = new HashMap<>();

    FileJudge(Receipts receipts, TableSpec table, boolean again) {
        this.receipts = receipts;
        this.table = table;
        this.again = again;
    }

    /**
     * Skips a file without unpacking it, if its stored bytes were loaded under the same name, and its rows would get the same
     * symbol, date and folder values now. Thread-safe.
     */
    Optional<Verdict> knownAsStored(Survey file) {
        FileReceipt now = file.receipt;
        boolean foldersCount =
                !file.selection.fromPattern().isEmpty() || file.input.fullName().contains("=");
        List<FileReceipt> old = receipts.oldFilesByContent.get(now.stored());
        for (FileReceipt then : again ? List.<FileReceipt>of() : receipts.filesByContent.get(now.stored())) {
            boolean samePlace = then.place().equals(now.place());
            boolean sameOptions = now.statedValues().equals(then.statedValues());
            boolean sameValues = samePlace
                    ? sameOptions || now.statedValues().isEmpty() || old.contains(then)
                    : sameOptions && !foldersCount;
            if (sameValues && then.name().equals(now.name()) && then.rows().covers(now.rows())) {
                String how = receipts.inVersion(then) + (samePlace ? "" : ", from another path");
                return Optional.of(Verdict.Known.loaded(file.input, how));
            }
        }
        return Optional.empty();
    }

    Verdict judge(Survey file) {
        PendingFile pending = new PendingFile(file, receipts);
        Map<Identity, Claim> own = new HashMap<>();
        String how = "";
        for (Map.Entry<String, Survey.MemberFacts> member : file.memberFacts.entrySet()) {
            String name = member.getKey();
            Survey.MemberFacts facts = member.getValue();
            if (!facts.mayBeCopy) {
                continue;
            }
            List<EarlierLoad> earlier = again ? List.of() : earlierLoads(file, facts, name);
            Optional<EarlierLoad> whole = earlier.stream()
                    .filter(load -> load.receipt.rows().covers(file.receipt.rows()))
                    .findFirst();
            Identity identity = new Identity(
                    requireNonNull(facts.content()), requireNonNull(facts.addedValues), file.receipt.rows());
            Claim original = claims.getOrDefault(identity, own.get(identity));
            if (whole.isPresent()) {
                pending.leaveOut(name);
                how = receipts.inVersion(whole.get().receipt) + ", under another name or packing";
            } else if (original != null) {
                pending.leaveOut(name, original.input);
                how = "as " + original.input.label() + original.member + ", of which it is a copy";
            } else {
                own.put(identity, new Claim(file.input, name));
                if (!again && table.key() == null) {
                    requireNotGrown(file, facts, name);
                    if (!earlier.isEmpty()) {
                        pending.takeOnly(name, restAfter(earlier, file, name));
                    }
                }
            }
        }
        if (pending.isEmpty()) {
            return new Verdict.Known(file.input, Verdict.Known.messageFor(file.input, how), pending.originals());
        } else if (table.key() == null) {
            requireUnchanged(file);
            requireOneForm(file);
        }
        claims.putAll(own);
        return pending;
    }

    private List<EarlierLoad> earlierLoads(Survey file, Survey.MemberFacts facts, String member) {
        FileReceipt now = file.receipt;
        String addedValues = Hashes.of(requireNonNull(facts.addedValues));
        Stream<EarlierLoad> recorded = receipts.contentsByHead.get(facts.head).stream()
                .filter(then -> then.content().equals(facts.content()))
                .filter(then -> then.addedValues().equals(addedValues)
                        || (now.statedValues().isEmpty()
                                && then.place().equals(now.place())
                                && then.name().equals(facts.nameHash)))
                .map(then -> new EarlierLoad(then, then.filter()));
        return Stream.concat(recorded, oldLoads(file, facts, member).stream().map(then -> new EarlierLoad(then, "")))
                .filter(load -> load.receipt.rows().mayOverlap(now.rows()))
                .toList();
    }

    /** Release 0.1 recorded only the stored bytes, and the symbol and date that a name pattern found. */
    private List<FileReceipt> oldLoads(Survey file, Survey.MemberFacts facts, String member) {
        String named = Hashes.of(file.selection.fromPattern());
        List<FileReceipt> sameBytes = Stream.of(file.receipt.stored(), requireNonNull(facts.content()))
                .distinct()
                .flatMap(content -> receipts.oldFilesByContent.get(content).stream())
                .filter(then -> then.rows().mayOverlap(file.receipt.rows()))
                .filter(then -> then.place().equals(file.receipt.place()) || Hashes.agree(then.statedValues(), named))
                .toList();
        List<FileReceipt> sameTicks = sameBytes.stream()
                .filter(then -> then.name().equals(file.receipt.name())
                        || then.name().equals(facts.nameHash)
                        || (then.statedValues().isEmpty()
                                ? requireNonNull(facts.addedValues).isEmpty()
                                : then.statedValues().equals(named)))
                .toList();
        if (sameTicks.isEmpty() && !sameBytes.isEmpty() && table.key() == null) {
            throw new InvalidInputException(
                    file.input.label() + member + " has the bytes of a file of another name that "
                            + "was loaded " + receipts.inVersion(sameBytes.get(0))
                            + ", with no record of its symbol and date. "
                            + "If these are other ticks, import this file alone with --again; --skip-broken goes on without it");
        }
        return sameTicks;
    }

    /** The rows that no earlier load took, if the table's own columns tell them. */
    private Predicate restAfter(List<EarlierLoad> earlier, Survey file, String member) {
        Predicate rest = Predicate.constant(true);
        for (EarlierLoad load : earlier) {
            boolean samePart =
                    file.receipt.rows().part().startsWith(load.receipt.rows().part());
            Optional<Predicate> taken = samePart ? bound(load.filter, file.selection) : Optional.empty();
            rest = rest.and(taken.orElseThrow(() -> new InvalidInputException(file.input.label() + member
                            + " may share rows with what another --where, --records or --key took from it "
                            + receipts.inVersion(load.receipt) + ". If it shares none, import it alone with --again; "
                            + "otherwise with --replace EXPR, which puts its rows in place of those that match"))
                    .complement());
        }
        return rest;
    }

    /** Empty if the filter is not known, or tests a column that is not loaded. */
    private Optional<Predicate> bound(String filter, Selection selection) {
        try {
            return Optional.of(filter)
                    .filter(text -> !text.isEmpty())
                    .map(text -> Binder.bind(Filter.parse(text), table))
                    .filter(taken -> taken.columns()
                            .map(Column::name)
                            .allMatch(
                                    selection.keeps().or(List.of(table.timeColumn(), table.symbolColumn())::contains)));
        } catch (InvalidInputException notOfTheTable) {
            return Optional.empty();
        }
    }

    /** Refuses a file that starts with all the bytes of a loaded one of the same name, in any folder. */
    private void requireNotGrown(Survey file, Survey.MemberFacts facts, String member) {
        String addedValues = Hashes.of(requireNonNull(facts.addedValues));
        Stream<Receipt> shorter = Stream.concat(
                receipts.contentsByName.get(facts.nameHash).stream()
                        .filter(then -> facts.grewFrom(then.content())
                                && then.addedValues().equals(addedValues)),
                receipts.oldFilesByName.get(facts.nameHash).stream()
                        .filter(then -> facts.grewFrom(then.stored())
                                && Hashes.agree(then.statedValues(), Hashes.of(file.selection.fromPattern()))));
        refuseAny(shorter, file, member + " has grown since it was loaded");
    }

    /** Refuses a file that no longer holds all that was loaded from its path. An archive may gain entries. */
    private void requireUnchanged(Survey file) {
        if (again || receipts.isEmpty()) {
            return;
        }
        FileReceipt now = file.receipt;
        Set<Content> present = file.memberFacts.values().stream()
                .flatMap(facts -> Stream.ofNullable(facts.content()))
                .collect(Collectors.toCollection(HashSet::new));
        present.add(now.stored());
        refuseAny(
                receipts.contentsByPlace.get(now.place()).stream()
                        .filter(then -> !present.contains(then.content())
                                && Hashes.agree(then.statedValues(), now.statedValues())),
                file,
                " has changed since it was loaded");
        refuseAny(
                receipts.oldFilesByPlace.get(now.place()).stream().filter(then -> !present.contains(then.stored())),
                file,
                " has changed, or been packed in another way, since it was loaded");
        refuseAny(
                receipts.oldFilesByName.get(now.name()).stream()
                        .filter(then -> file.storedSums != null && file.storedSums.grewFrom(then.stored()))
                        .filter(then -> Hashes.agree(then.statedValues(), Hashes.of(file.selection.fromPattern()))),
                file,
                " has grown since it was loaded");
    }

    private void requireOneForm(Survey file) {
        Input other = claimedPlaces.putIfAbsent(file.receipt.place(), file.input);
        if (other != null) {
            throw new InvalidInputException(
                    other.label() + " and " + file.input.label() + " are named as two forms of "
                            + "one file, but differ, so some ticks might load twice; choose one form, as in 'FOLDER/*.csv', or rename one file");
        }
    }

    private void refuseAny(Stream<? extends Receipt> loads, Survey file, String cause) {
        loads.filter(then -> then.rows().mayOverlap(file.receipt.rows()))
                .findFirst()
                .ifPresent(then -> {
                    throw new InvalidInputException(file.input.label() + cause + " " + receipts.inVersion(then)
                            + ". Import it alone with --replace EXPR, which puts its rows in place of those that match, "
                            + "or with --again, which adds them all; --skip-broken goes on without it");
                });
    }
}
