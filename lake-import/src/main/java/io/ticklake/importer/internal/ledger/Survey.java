package io.ticklake.importer.internal.ledger;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.find.FileInput;
import io.ticklake.importer.internal.find.StoredFile;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.unpack.Blob;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.importer.internal.unpack.Members;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a file before it is loaded. A first look takes the checksum of its stored bytes, and of the head of
 * each member. Only members that may have been loaded before are then {@link #examine examined}, so a new file is
 * unpacked in full just once, as it loads.
 */
final class Survey {
    /** What is known of one member. */
    static final class MemberFacts {
        final String nameHash;
        final String head;

        /** Null until all of its bytes have been seen. */
        @Nullable
        Checksums sums;

        /** What its rows get from its path or from options. Null until it is examined or loaded. */
        @Nullable
        String addedValues;

        /** Whether the table or this load may have its bytes, or their start, under some name. */
        boolean mayBeCopy;

        MemberFacts(String nameHash, String head) {
            this.nameHash = nameHash;
            this.head = head;
        }

        @Nullable
        Content content() {
            return sums == null ? null : sums.content();
        }

        boolean grewFrom(Content shorter) {
            return sums != null && sums.grewFrom(shorter);
        }
    }

    final FileInput input;
    final Selection selection;
    final FileReceipt receipt;

    /** Of the stored bytes; null in a bucket, where the object's revision stands in for them. */
    final @Nullable Checksums storedSums;

    /** By their names, as they are stored. */
    final Map<String, MemberFacts> memberFacts = new LinkedHashMap<>();

    private final Receipts receipts;

    /** Reads all of a local file, and nothing of one in a bucket. */
    Survey(FileInput input, Selection selection, Receipts receipts) throws IOException {
        StoredFile file = input.file();
        String name = Hashes.name(file.name());
        Content stored;
        if (file instanceof StoredFile.Remote remote) {
            this.storedSums = null;
            stored = new Content(file.bytes(), Hashes.of(file.location() + " " + remote.revision()));
        } else {
            try (Blob blob = file.open()) {
                this.storedSums = Checksums.of(blob, oldLoadedUnder(receipts, name));
            }
            stored = storedSums.content();
        }
        // What comes through standard input is never a change of what came before.
        String place = Hashes.place(file instanceof StoredFile.StandardInput ? "-" + stored : file.location());
        this.input = input;
        this.selection = selection;
        this.receipts = receipts;
        this.receipt = new FileReceipt(place, name, stored, selection.statedValues(), selection.rows());
    }

    /** Reads the head of each member, and marks those of which the table may have a copy or a start. */
    void listMembers() {
        forEachMember(member -> {
            String name = member.name().isEmpty() ? receipt.name() : Hashes.name(FileNames.nameOf(member.name()));
            List<Content> shorter = loadedUnder(name);
            shorter.removeIf(old -> old.bytes() >= member.head().length);
            Checksums head = Checksums.of(member.head(), shorter);
            MemberFacts facts = new MemberFacts(name, head.content().checksum());
            facts.sums = member.head().length < Member.HEAD_BYTES ? head : member.isPlainFile() ? storedSums : null;
            facts.mayBeCopy = !receipts.contentsByHead.get(facts.head).isEmpty()
                    || receipts.contentsByName.get(name).stream().anyMatch(old -> head.grewFrom(old.content()))
                    || mayMatchOldReceipt(facts);
            memberFacts.put(member.name(), facts);
        });
    }

    /** Finds the checksum and the added values of each member that may be a copy, in one pass. */
    void examine(Function<FileInput, String> addedValuesOf) {
        if (memberFacts.values().stream().anyMatch(facts -> facts.mayBeCopy)) {
            forEachMember(member -> {
                MemberFacts facts = factsOf(member.name());
                if (facts.mayBeCopy) {
                    Checksums sums = new Checksums(loadedUnder(facts.nameHash));
                    member.listen(sums);
                    facts.addedValues = addedValuesOf.apply(input.seenAs(() -> new OneMember(member)));
                    member.finish();
                    facts.sums = sums;
                }
            });
        }
    }

    MemberFacts factsOf(String name) {
        MemberFacts facts = memberFacts.get(name);
        if (facts == null) {
            throw new InvalidInputException("it changed while it was being loaded; load it once it is complete");
        }
        return facts;
    }

    /**
     * Release 0.1 recorded no checksum of a file's head, so its receipts are matched by content, place or name. A name counts
     * only if one file had it, or every file of a common name would be unpacked twice.
     */
    private boolean mayMatchOldReceipt(MemberFacts facts) {
        return !receipts.oldFilesByContent.get(receipt.stored()).isEmpty()
                || !receipts.oldFilesByContent.get(facts.content()).isEmpty()
                || !receipts.oldFilesByPlace.get(receipt.place()).isEmpty()
                || receipts.oldFilesByName.get(facts.nameHash).size() == 1;
    }

    /** The contents that were loaded under a name, from which a file of that name may have grown. */
    private List<Content> loadedUnder(String name) {
        List<Content> contents = oldLoadedUnder(receipts, name);
        for (ContentReceipt content : receipts.contentsByName.get(name)) {
            contents.add(content.content());
        }
        return contents;
    }

    private static List<Content> oldLoadedUnder(Receipts receipts, String name) {
        List<Content> contents = new ArrayList<>();
        for (FileReceipt file : receipts.oldFilesByName.get(name)) {
            contents.add(file.stored());
        }
        return contents;
    }

    private void forEachMember(Visit visit) {
        try (Members members = input.unpack(Members.Order.AS_STORED)) {
            try {
                for (Member member; (member = members.next()) != null; ) {
                    visit.accept(member);
                }
            } catch (IOException | RuntimeException e) {
                throw FileErrors.named(input.label() + members.name(), e);
            }
        } catch (IOException e) {
            throw FileErrors.named(input.label(), e);
        }
    }

    private interface Visit {
        void accept(Member member) throws IOException;
    }

    /** A member that is open, as if it were its file's only one. */
    private static final class OneMember implements Members {
        private final Member member;
        private boolean given;

        OneMember(Member member) {
            this.member = member;
        }

        @Override
        public @Nullable Member next() {
            Member next = given ? null : member;
            given = true;
            return next;
        }

        @Override
        public String name() {
            return member.name();
        }

        @Override
        public List<String> leftOut() {
            return List.of();
        }

        @Override
        public double progress() {
            return 0;
        }

        @Override
        public void close() {}
    }
}
