package io.ticklake.importer.internal.unpack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the name of a file says of it, in a folder or in an archive. Paths are relative, with forward slashes. */
public final class FileNames {
    /** With what Hadoop, Spark and macOS leave beside data. */
    private static final Pattern HIDDEN = Pattern.compile(
            "(?s)\\.(?!\\.?$).*|_SUCCESS|_temporary|_(common_|spark_)?metadata|_(started|committed)_.*|__MACOSX");

    private static final Pattern README_OR_CHECKSUM = Pattern.compile("(?i)"
            + "(readme|licen[cs]e|copying|(md5|sha\\d*|check)sums?)(\\.(txt|md|rst|html?|pdf))?"
            + "|.*\\.(checksum|md5|sha\\d*|crc)");
    private static final Pattern BACKUP_OR_PARTIAL =
            Pattern.compile("(?i).*~|~\\$.*|#.*#|.*\\.(bak|orig|swp|part|tmp|crdownload)");
    private static final Pattern DOCUMENT =
            Pattern.compile("(?i)(readme|license)\\..*|.*\\.(json|md|pdf|html?|log|preset)");
    private static final Pattern DELIMITED = Pattern.compile("(?i).*\\.[cpt]sv");

    /** What vendors put into a download to describe it. */
    private static final Pattern DESCRIPTION = Pattern.compile("(?i)(manifest|metadata|condition|symbology)\\.json");

    private static final Pattern WORDS_WITHOUT_DIGITS = Pattern.compile("[\\s\\x20-\\xff&&\\D]*+");

    private FileNames() {}

    /** Whether the file or one of its folders is hidden. */
    public static boolean isHidden(String path) {
        return Stream.of(path.split("/", -1)).anyMatch(HIDDEN.asMatchPredicate());
    }

    public static boolean isInDeltaLog(String path) {
        return ("/" + path).contains("/_delta_log/");
    }

    /** A licence counts as a readme. */
    public static boolean isReadmeOrChecksum(String path) {
        return README_OR_CHECKSUM.matcher(nameOf(path)).matches();
    }

    public static boolean isBackupOrPartial(String path) {
        return BACKUP_OR_PARTIAL.matcher(nameOf(path)).matches();
    }

    /** Whether files of such a name seldom hold ticks, though some do. */
    public static boolean isDocument(String path) {
        return DOCUMENT.matcher(nameOf(path)).matches();
    }

    /** Whether an archive's entry may by its name be a note for people, and not data. */
    public static boolean mayBeNotes(String path) {
        return isDocument(path) || path.toLowerCase(Locale.ROOT).endsWith(".txt");
    }

    /** Whether a member's content shows it: a PDF, a short text without a digit, or a vendor's description in JSON. */
    static boolean holdsNoTicks(String path, byte[] head) {
        if (DELIMITED.matcher(path).matches()) {
            return false;
        }
        String text = new String(head, ISO_8859_1);
        boolean oneJsonDocument = text.matches("(?s)\\s*+[{\\[].*") && !text.contains("\n{");
        return text.startsWith("%PDF-")
                || (head.length < Member.HEAD_BYTES
                        && WORDS_WITHOUT_DIGITS.matcher(text).matches())
                || (oneJsonDocument && DESCRIPTION.matcher(nameOf(path)).matches());
    }

    /** Whether a name is that of an archive or a binary format, of which no whole file is empty. */
    public static boolean isNeverEmpty(String path) {
        return nameOf(path).matches("(?i).*\\.(gz|tgz|zst|bz2|xz|zip|tar|parquet|arrows?|feather|dbn|h5|hdf5?)");
    }

    /** For a message: names the first, and counts the others. */
    public static String firstAndCount(List<String> names) {
        return names.get(0) + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : "");
    }

    public static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
