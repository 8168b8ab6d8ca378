package io.ticklake.importer.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.importer.internal.unpack.Members;
import io.ticklake.importer.internal.unpack.NaturalOrder;
import io.ticklake.internal.filter.Predicate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file that is to be loaded. It hides the members that the table has, and takes the checksums of the others as they are
 * read.
 */
final class PendingFile implements Verdict.Pending {
    private final Survey survey;
    private final Receipts receipts;
    private final Set<String> skipped = new LinkedHashSet<>();
    private final Set<String> originals = new HashSet<>();
    private final Map<String, Predicate> wantedRows = new HashMap<>();

    PendingFile(Survey survey, Receipts receipts) {
        this.survey = survey;
        this.receipts = receipts;
    }

    void leaveOut(String member) {
        skipped.add(member);
    }

    /** Leaves out a member of which an input of the same load has a copy. That input may be this one. */
    void leaveOut(String member, Input original) {
        skipped.add(member);
        if (!original.equals(survey.input)) {
            originals.add(original.label());
        }
    }

    void takeOnly(String member, Predicate rows) {
        wantedRows.put(member, rows);
    }

    boolean isEmpty() {
        return skipped.size() == survey.memberFacts.size();
    }

    @Override
    public Input input() {
        return survey.input.seenAs(() -> {
            List<String> names = List.copyOf(survey.memberFacts.keySet());
            boolean sorted =
                    names.equals(names.stream().sorted(NaturalOrder::compare).toList());
            return new NewMembers(survey.input.unpack(sorted ? Members.Order.AS_STORED : Members.Order.NATURAL));
        });
    }

    @Override
    public Set<String> originals() {
        return originals;
    }

    @Override
    public void recordAddedValues(String label, String addedValues) {
        Survey.MemberFacts facts = survey.factsOf(memberOf(label));
        // As when it is examined, a member's first source counts.
        facts.addedValues = facts.addedValues == null ? addedValues : facts.addedValues;
    }

    @Override
    public Predicate rowsWanted(String label) {
        return wantedRows.getOrDefault(memberOf(label), Predicate.constant(true));
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!skipped.isEmpty()) {
            notes.add("Entries that were already loaded were skipped: " + survey.input.label()
                    + FileNames.firstAndCount(List.copyOf(skipped)));
        }
        if (!wantedRows.isEmpty()) {
            notes.add("Of files that were loaded before with another --where, only the other rows were added");
        }
        return notes;
    }

    /** The file as a whole is not recorded while some of it depends on another input, which may yet fail. */
    @Override
    public Stream<String> newIds() {
        List<Receipt> loaded = new ArrayList<>(originals.isEmpty() ? List.of(survey.receipt) : List.of());
        for (Map.Entry<String, Survey.MemberFacts> member : survey.memberFacts.entrySet()) {
            if (!skipped.contains(member.getKey()) && member.getValue().addedValues != null) {
                loaded.add(receiptOf(member.getValue()));
            }
        }
        return loaded.stream().flatMap(receipts::newId);
    }

    private ContentReceipt receiptOf(Survey.MemberFacts facts) {
        String filter = Objects.toString(survey.selection.where(), "");
        return new ContentReceipt(
                survey.receipt.place(),
                facts.nameHash,
                survey.receipt.statedValues(),
                facts.head,
                requireNonNull(facts.content()),
                Hashes.of(requireNonNull(facts.addedValues)),
                survey.receipt.rows(),
                filter.getBytes(UTF_8).length > ContentReceipt.MAX_FILTER_BYTES ? "" : filter);
    }

    private String memberOf(String label) {
        return label.substring(survey.input.label().length());
    }

    private final class NewMembers implements Members {
        private final Members all;

        NewMembers(Members all) {
            this.all = all;
        }

        @Override
        public @Nullable Member next() throws IOException {
            Member member = all.next();
            while (member != null && skipped.contains(member.name())) {
                member = all.next();
            }
            if (member != null && !member.isPlainFile()) {
                Checksums sums = new Checksums(List.of());
                member.listen(sums);
                survey.factsOf(member.name()).sums = sums;
            }
            return member;
        }

        @Override
        public String name() {
            return all.name();
        }

        @Override
        public List<String> leftOut() {
            return all.leftOut();
        }

        @Override
        public double progress() {
            return all.progress();
        }

        @Override
        public void close() throws IOException {
            all.close();
        }
    }
}
