package io.ticklake.importer.internal.text;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Picks one kind of record out of a report that mixes several, each under a header of its own. The chosen records start
 * with given cells. Their header is the last line of words above the first of them that has the same cells after its
 * first: {@code I,DREGION,...} for {@code D,DREGION,...}. Blocks must be shown in order.
 */
final class MixedRecords {
    private final List<String> prefix;
    private @Nullable Line lastHeader;
    private @Nullable Header header;

    MixedRecords(String prefix, Dialect dialect) {
        String separator = prefix.indexOf(dialect.delimiter()) < 0 ? "," : String.valueOf(dialect.delimiter());
        this.prefix =
                List.of(prefix.replaceFirst(Pattern.quote(separator) + "$", "").split(Pattern.quote(separator), -1));
    }

    /** The chosen records of the next block, or null until the first has been seen. */
    @Nullable
    TextRows select(Tokenizer tokens) {
        IntStream.Builder chosen = IntStream.builder();
        for (int record = 0; record < tokens.records; record++) {
            Line line = tokens.line(record);
            if (matches(line, 0)) {
                chosen.add(record);
                bindHeader(line);
            } else if (matches(line, 1) && line.isWords() && line.filled() > prefix.size() + 1) {
                lastHeader = line;
            }
        }
        return header == null ? null : new TextRows(tokens, chosen.build().toArray(), header);
    }

    Header header() {
        if (header == null) {
            throw new InvalidInputException(
                    "no record starts with '" + String.join(",", prefix) + "'; give another --records");
        }
        return header;
    }

    private void bindHeader(Line record) {
        Line above = lastHeader;
        if (above == null) {
            throw new InvalidInputException("line " + record.number() + ": no header was found above this record");
        } else if (header == null) {
            int tagCells = tagCells(above, record);
            header = new Header(above.names().subList(tagCells, above.cells().size()), tagCells, above, false);
        } else if (!above.cells().equals(requireNonNull(header.line()).cells())) {
            int shown = Math.min(record.cells().size(), tagCells(above, record));
            throw new InvalidInputException("line " + record.number() + ": --records also matches this record, whose "
                    + "header on line " + above.number() + " is not that on line "
                    + header.line().number()
                    + "; give a longer prefix, such as "
                    + String.join(",", record.cells().subList(0, shown)));
        }
    }

    /** The prefix, and the cells after it in which the header only repeats its records. */
    private int tagCells(Line above, Line record) {
        int count = prefix.size();
        while (count < Math.min(above.cells().size() - 1, record.cells().size())
                && same(above.cells().get(count), record.cells().get(count))) {
            count++;
        }
        return count;
    }

    private boolean matches(Line line, int from) {
        return line.cells().size() > prefix.size()
                && IntStream.range(from, prefix.size())
                        .allMatch(cell -> same(line.cells().get(cell), prefix.get(cell)));
    }

    /** A round trip through pandas leaves "Unnamed: 2" in an empty header cell. */
    private static boolean same(String cell, String wanted) {
        return cell.strip().equalsIgnoreCase(wanted.strip()) || (wanted.isBlank() && cell.startsWith("Unnamed: "));
    }
}
