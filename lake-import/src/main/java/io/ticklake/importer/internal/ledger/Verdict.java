package io.ticklake.importer.internal.ledger;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a load is to do with one input. */
public sealed interface Verdict {
    Input input();

    /**
     * The labels of the earlier inputs of this load that it is a copy of, wholly or in part. If one of them fails, it
     * needs a new verdict.
     */
    default Set<String> originals() {
        return Set.of();
    }

    /** The table has its rows, or gets them from an earlier input. */
    record Known(Input input, String message, Set<String> originals) implements Verdict {
        static Known loaded(Input input, String how) {
            return new Known(input, messageFor(input, how), Set.of());
        }

        public static String messageFor(Input input, String how) {
            return input.label() + " was already loaded " + how
                    + ", and was skipped; --again adds its rows once more, and --replace EXPR puts them in place of others";
        }
    }

    /** Loading it might double rows, and skipping it might lose some. */
    record Refused(Input input, InvalidInputException refusal) implements Verdict {}

    /** It cannot be read. */
    record Unreadable(Input input, TickLakeException failure) implements Verdict {}

    /** It is to be loaded. {@link #input()} shows only the members or files that the table lacks. */
    non-sealed interface Pending extends Verdict {
        /** Notes what a source's rows got from outside it. Call for each source that is read. */
        default void recordAddedValues(String label, String addedValues) {}

        /** The rows of a source that no earlier filter has taken. */
        default Predicate rowsWanted(String label) {
            return Predicate.constant(true);
        }

        /** What the summary should say of the parts that are not loaded. */
        List<String> notes();

        /** The ids that its commit must take. Call once it has been read. */
        Stream<String> newIds();
    }
}
