package io.ticklake.importer.internal.load;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.convert.BookSpan;
import io.ticklake.importer.internal.setting.Setting;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Refuses files of one import that have events of one order book at the same times, since a replay would interleave them.
 * Files that do not overlap may come in any order, and one may start at the instant at which an earlier one ends.
 */
final class BookOverlaps {
    private record End(String file, Instant last) {}

    /** For each book, the files' spans by their starts. */
    private final Map<String, TreeMap<Instant, End>> spans = new HashMap<>();

    /** A copy to add to, which can be dropped if its files are not committed. */
    BookOverlaps copy() {
        BookOverlaps copy = new BookOverlaps();
        spans.forEach((book, known) -> copy.spans.put(book, new TreeMap<>(known)));
        return copy;
    }

    void add(String file, List<BookSpan> added) {
        for (BookSpan span : added) {
            TreeMap<Instant, End> known = spans.computeIfAbsent(span.book(), book -> new TreeMap<>());
            Map.Entry<Instant, End> other = known.floorEntry(span.last());
            if (other != null && other.getValue().last.isAfter(span.first())) {
                throw new InvalidInputException(file + ": " + span.place() + ": the events of " + span.book()
                        + " step back to " + span.first() + ", and overlap those of " + other.getValue().file
                        + ", which run until " + other.getValue().last + ", so its order book would mix them. Leave one"
                        + " file out, or import them into a new table with " + Setting.SERIES + " or "
                        + Setting.SEQUENCE
                        + " to keep them in order, or with " + Setting.NO_BOOK.with("none"));
            }
            known.put(span.first(), new End(file, span.last()));
        }
    }
}
