package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.InvalidInputException;
import io.ticklake.txlog.internal.action.Txn;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What makes a write land at most once. Each kind keeps its own {@link Marks} in the log. */
public sealed interface BatchIdentity {
    static BatchIdentity none() {
        return new Ids(List.of());
    }

    /** Whether a write with this identity would be a repeat. */
    boolean landedIn(LogState state);

    /** Why a write with this identity, though it is no repeat, cannot follow a state. */
    Optional<String> objection(LogState state);

    /** What the commit of a version records. */
    List<Txn> actions(long version, long timeMillis);

    default BatchIdentity withIds(Collection<String> more) {
        more.forEach(id -> checkName("batch id", id));
        if (this instanceof Ids given) {
            return new Ids(
                    Stream.concat(given.ids.stream(), more.stream()).distinct().toList());
        }
        throw bothKinds();
    }

    default BatchIdentity withStream(String writer, long number) {
        checkName("writer name", writer);
        if (this instanceof StreamBatch given) {
            throw new InvalidInputException("This transaction is " + given + " already");
        } else if (number < 1) {
            throw new InvalidInputException("A stream's batches are numbered from 1, so " + number + " is not one");
        } else if (!equals(none())) {
            throw bothKinds();
        }
        return new StreamBatch(writer, number);
    }

    /** Any number of ids. Each stays in every checkpoint. */
    record Ids(List<String> ids) implements BatchIdentity {
        @Override
        public boolean landedIn(LogState state) {
            return !ids.isEmpty()
                    && ids.stream()
                            .allMatch(id -> state.marks().batchVersion(id).isPresent());
        }

        /** If all ids had landed, the write would be a repeat. If only some have, neither answer is right. */
        @Override
        public Optional<String> objection(LogState state) {
            return ids.stream()
                    .filter(id -> state.marks().batchVersion(id).isPresent())
                    .findFirst()
                    .map(id -> "batch '" + id
                            + "' has landed before, but others of this transaction have not; write again without it");
        }

        @Override
        public List<Txn> actions(long version, long timeMillis) {
            return ids.stream().map(id -> Marks.batch(id, version, timeMillis)).toList();
        }

        @Override
        public String toString() {
            return ids.isEmpty() ? "no batch" : "batch '" + ids.get(0) + "'";
        }
    }

    /** A numbered batch of a stream, which takes one entry however long it runs. */
    record StreamBatch(String writer, long number) implements BatchIdentity {
        @Override
        public boolean landedIn(LogState state) {
            return number <= state.marks().streamPosition(writer);
        }

        /** If a batch could skip a number, the late one would be taken for a repeat and dropped. */
        @Override
        public Optional<String> objection(LogState state) {
            long next = state.marks().streamPosition(writer) + 1;
            return number > next
                    ? Optional.of("stream '" + writer + "' must send batch " + next + " next, not " + number)
                    : Optional.empty();
        }

        @Override
        public List<Txn> actions(long version, long timeMillis) {
            return List.of(Marks.stream(writer, number, timeMillis));
        }

        @Override
        public String toString() {
            return "batch " + number + " of '" + writer + "'";
        }
    }

    /**
     * The bytes {@code from} to {@code to} of a live writer's journal. It is never a repeat: if an earlier attempt has
     * landed any of them, it is a conflict, and the writer goes on from the position that the log then shows.
     */
    record JournalRange(String journal, long from, long to) implements BatchIdentity {
        @Override
        public boolean landedIn(LogState state) {
            return false;
        }

        @Override
        public Optional<String> objection(LogState state) {
            return state.marks().journalPosition(journal) > from
                    ? Optional.of("an earlier attempt has committed these ticks")
                    : Optional.empty();
        }

        @Override
        public List<Txn> actions(long version, long timeMillis) {
            return List.of(Marks.journal(journal, to, timeMillis));
        }
    }

    /** Half a surrogate pair would come back from the log as another character, and so never match. */
    static void checkName(String what, String name) {
        int maxChars = 1024;
        if (name.isEmpty() || name.length() > maxChars || !UTF_8.newEncoder().canEncode(name)) {
            throw new InvalidInputException("A " + what + " must be 1 to " + maxChars
                    + " characters of valid Unicode; this one has " + name.length());
        }
    }

    private static InvalidInputException bothKinds() {
        return new InvalidInputException("A transaction takes batch ids or a stream's number, not both");
    }
}
