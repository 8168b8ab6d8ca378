package io.ticklake.importer.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.find.Inputs;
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

/** A file that is to be loaded. It hides the members that the table has, and sums up the others as they are read. */
final class PendingFile implements Verdict.Pending {
    private final Survey survey;
    private final Receipts receipts;
    private final Set<String> known = new LinkedHashSet<>();
    private final Set<String> originals = new HashSet<>();
    private final Map<String, Predicate> rests = new HashMap<>();

    PendingFile(Survey survey, Receipts receipts) {
        this.survey = survey;
        this.receipts = receipts;
    }

    void leaveOut(String member) {
        known.add(member);
    }

    /** Leaves a member to an input of the same load, which may be this one. */
    void leaveOut(String member, Input twin) {
        known.add(member);
        if (!twin.equals(survey.input)) {
            originals.add(twin.label());
        }
    }

    void takeOnly(String member, Predicate rows) {
        rests.put(member, rows);
    }

    boolean isEmpty() {
        return known.size() == survey.items.size();
    }

    @Override
    public Input input() {
        return survey.input.seenAs(() -> {
            List<String> names = List.copyOf(survey.items.keySet());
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
        Survey.Item item = survey.item(memberOf(label));
        // As when it is examined, a member's first source counts.
        item.addedValues = item.addedValues == null ? addedValues : item.addedValues;
    }

    @Override
    public Predicate rowsWanted(String label) {
        return rests.getOrDefault(memberOf(label), Predicate.constant(true));
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!known.isEmpty()) {
            notes.add("Entries that were already loaded were skipped: " + survey.input.label()
                    + Inputs.firstAndCount(List.copyOf(known)));
        }
        if (!rests.isEmpty()) {
            notes.add("Of files that were loaded before with another --where, only the other rows were added");
        }
        return notes;
    }

    /** The file as a whole is not recorded while some of it depends on another input, which may yet fail. */
    @Override
    public Stream<String> newIds() {
        Stream<Receipt> contents = survey.items.entrySet().stream()
                .filter(item -> !known.contains(item.getKey()) && item.getValue().addedValues != null)
                .map(item -> receiptOf(item.getValue()));
        return Stream.concat(Stream.of(survey.receipt).filter(file -> originals.isEmpty()), contents)
                .flatMap(receipts::newId);
    }

    private ContentReceipt receiptOf(Survey.Item item) {
        String filter = Objects.toString(survey.choice.where(), "");
        return new ContentReceipt(
                survey.receipt.place(),
                item.nameHash,
                survey.receipt.asked(),
                item.head,
                requireNonNull(item.content()),
                Hashes.identity(requireNonNull(item.addedValues)),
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
            while (member != null && known.contains(member.name())) {
                member = all.next();
            }
            if (member != null && !member.isPlainFile()) {
                Checksums sums = new Checksums(Stream.empty());
                member.listen(sums);
                survey.item(member.name()).sums = sums;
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
