package io.ticklake.importer.internal.ledger;

import io.ticklake.importer.internal.find.TableInput;
import io.ticklake.txlog.internal.LogState;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A Delta table that was loaded up to a version.
 *
 * @param table a hash of its id
 * @param files a hash of that version's files, since a copy of a table has its id and may go its own way
 */
record TableReceipt(String place, String table, long version, String files, String statedValues, Selection.Rows rows)
        implements Receipt {
    private static final String KIND = PREFIX + "table/";
    private static final Pattern ID = Pattern.compile(KIND + "(\\w+)/(\\w*)/v(\\d{1,18})/(\\w+)/(\\w*)/(\\w*)");

    static TableReceipt of(TableInput input, Selection selection) {
        return new TableReceipt(
                Hashes.of(input.location()),
                Hashes.of(input.version().tableId()),
                input.version().version(),
                filesOf(input.version()),
                selection.statedValues(),
                new Selection.Rows("", selection.rows().filter()));
    }

    static String filesOf(LogState version) {
        return Hashes.of(version.files().stream()
                .map(file -> file.id() + " " + file.bytes())
                .sorted()
                .collect(Collectors.joining("\n", "files\n", "")));
    }

    static Optional<Receipt> parse(String id) {
        return Optional.of(ID.matcher(id))
                .filter(Matcher::matches)
                .map(parts -> new TableReceipt(
                        parts.group(1),
                        parts.group(2),
                        Long.parseLong(parts.group(3)),
                        parts.group(4),
                        parts.group(5),
                        new Selection.Rows("", parts.group(6))));
    }

    @Override
    public String id() {
        return KIND + String.join("/", place, table, "v" + version, files, statedValues, rows.filter());
    }
}
