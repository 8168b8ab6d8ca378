package io.ticklake.importer.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The unpacked bytes of a loaded file, or of one entry of an archive.
 *
 * @param place that of the file or the archive
 * @param name that of the file or the entry
 * @param head the checksum of its first bytes, which rules out most copies before they are unpacked
 * @param addedValues a hash of the symbol, date and other values that its rows got from outside it
 * @param filter the text of the filter that its rows had to pass; empty if there was none, or it is too long for an id
 */
record ContentReceipt(
        String place,
        String name,
        String statedValues,
        String head,
        Content content,
        String addedValues,
        Selection.Rows rows,
        String filter)
        implements Receipt {
    static final int MAX_FILTER_BYTES = 500;

    private static final String KIND = PREFIX + "content/";
    private static final Pattern ID =
            Pattern.compile(KIND + "(\\w+)/(\\w+)/(\\w*)/(\\w+)/(\\d{1,18})/(\\w+)/(\\w*)/(\\w*)/(\\w*)/([\\w-]*)");

    static Optional<Receipt> parse(String id) {
        return Optional.of(ID.matcher(id))
                .filter(Matcher::matches)
                .map(parts -> new ContentReceipt(
                        parts.group(1),
                        parts.group(2),
                        parts.group(3),
                        parts.group(4),
                        Content.parse(parts.group(5), parts.group(6)),
                        parts.group(7),
                        new Selection.Rows(parts.group(8), parts.group(9)),
                        new String(Base64.getUrlDecoder().decode(parts.group(10)), UTF_8)));
    }

    @Override
    public String id() {
        String text = Base64.getUrlEncoder().withoutPadding().encodeToString(filter.getBytes(UTF_8));
        return KIND
                + String.join(
                        "/",
                        place,
                        name,
                        statedValues,
                        head,
                        content.toString(),
                        addedValues,
                        rows.part(),
                        rows.filter(),
                        text);
    }
}
