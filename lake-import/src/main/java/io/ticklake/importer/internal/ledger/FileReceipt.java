package io.ticklake.importer.internal.ledger;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The stored bytes of a loaded file, by which a rerun knows it without unpacking it. It is the only receipt that release
 * 0.1 writes and reads, so its form cannot change.
 *
 * @param place see {@link Hashes#place}
 * @param name see {@link Hashes#name}
 * @param statedValues see {@link Selection#statedValues}. Release 0.1 left out what options gave outright.
 */
record FileReceipt(String place, String name, Content stored, String statedValues, Selection.Rows rows)
        implements Receipt {
    private static final Pattern ID = Pattern.compile(PREFIX + "(\\w+)/(\\w+)/(\\d{1,18})/(\\w*)/(\\w*)/(\\w*)/(\\w*)");

    static Optional<Receipt> parse(String id) {
        return Optional.of(ID.matcher(id))
                .filter(Matcher::matches)
                .map(parts -> new FileReceipt(
                        parts.group(1),
                        parts.group(2),
                        Content.parse(parts.group(3), parts.group(4)),
                        parts.group(5),
                        new Selection.Rows(parts.group(6), parts.group(7))));
    }

    @Override
    public String id() {
        return PREFIX + String.join("/", place, name, stored.toString(), statedValues, rows.part(), rows.filter());
    }
}
