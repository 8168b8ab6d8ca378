package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.InvalidInputException;
import io.ticklake.txlog.internal.action.Txn;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What makes a write land at most once: any number of batch ids, or a live stream's writer name and the batch's number.
 * Each id stays in every checkpoint; a stream takes one entry however long it runs.
 */
public record BatchIdentity(List<String> ids, @Nullable String writer, long number) {
    public static final BatchIdentity NONE = new BatchIdentity(List.of(), null, 0);

    private static final int MAX_NAME_CHARS = 1024;

    public BatchIdentity {
        if (writer != null && !ids.isEmpty()) {
            throw new InvalidInputException("A transaction takes batch ids or a stream's number, not both");
        }
    }

    public BatchIdentity withIds(Collection<String> more) {
        more.forEach(id -> checkName("batch id", id));
        return new BatchIdentity(
                Stream.concat(ids.stream(), more.stream()).distinct().toList(), writer, number);
    }

    public BatchIdentity withStream(String name, long batchNumber) {
        checkName("writer name", name);
        if (writer != null) {
            throw new InvalidInputException("This transaction is batch " + number + " of '" + writer + "' already");
        } else if (batchNumber < 1) {
            throw new InvalidInputException(
                    "A stream's batches are numbered from 1, so " + batchNumber + " is not one");
        }
        return new BatchIdentity(ids, name, batchNumber);
    }

    /** Whether a write with this identity would be a repeat. */
    public boolean landedIn(LogState state) {
        return writer != null
                ? number <= state.marks().streamPosition(writer)
                : !ids.isEmpty()
                        && ids.stream()
                                .allMatch(id -> state.marks().batchVersion(id).isPresent());
    }

    /** Whether this is a stream's batch whose predecessor has not landed. */
    boolean isEarlyIn(LogState state) {
        return writer != null && number - 1 > state.marks().streamPosition(writer);
    }

    List<Txn> actions(long version, long timeMillis) {
        return writer != null
                ? List.of(Marks.stream(writer, number, timeMillis))
                : ids.stream().map(id -> Marks.batch(id, version, timeMillis)).toList();
    }

    private static void checkName(String what, String name) {
        // Half a surrogate pair would come back from the log as another character, and so never match.
        if (name.isEmpty()
                || name.length() > MAX_NAME_CHARS
                || !UTF_8.newEncoder().canEncode(name)) {
            throw new InvalidInputException("A " + what + " must be 1 to " + MAX_NAME_CHARS
                    + " characters of valid Unicode; this one has " + name.length());
        }
    }
}
