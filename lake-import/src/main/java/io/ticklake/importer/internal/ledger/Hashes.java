package io.ticklake.importer.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.regex.Pattern;

/** The short forms under which receipts hold texts. They are stored, so they cannot change. */
final class Hashes {
    private static final Pattern PACKING = Pattern.compile("(?i)(\\.csv)?(\\.(gz|zst|bz2|zip))?(~|\\.bak|\\.orig)?$");
    /** What browsers and file managers add to the name of a second copy. */
    private static final Pattern COPY = Pattern.compile("(?i)( ?\\(\\d{1,9}\\)|( -)? copy( \\d{1,9})?){1,9}(?=\\.|$)");

    private Hashes() {}

    /** The same for t.csv, t.csv.gz, t.zip and the backup t.csv~ in one folder. */
    static String place(String location) {
        return hash(PACKING.matcher(location).replaceFirst(""), 16);
    }

    /** The same for t.csv, t.csv.gz and "t (1).csv", in any folder. */
    static String name(String fileName) {
        return place(COPY.matcher(fileName).replaceAll(""));
    }

    /** Empty for an empty text. */
    static String of(String text) {
        return text.isEmpty() ? "" : hash(text, 16);
    }

    static String shortOf(String text) {
        return hash(text, 8);
    }

    /** Whether two hashes are equal, or either is that of the empty text. */
    static boolean agree(String one, String other) {
        return one.isEmpty() || other.isEmpty() || one.equals(other);
    }

    private static String hash(String text, int digits) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, digits);
    }
}
