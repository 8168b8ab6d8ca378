package io.ticklake.importer.internal.load;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The entries of a zip that hold ticks, opened one after another in natural order. */
final class ZipEntries {
    private static final Pattern DELIMITED = Pattern.compile("(?i).*\\.[cpt]sv");
    private static final Pattern HIDDEN = Pattern.compile("(.*/)?(\\.[^./]|__MACOSX/).*");

    private final ZipFile zip;
    private final List<? extends ZipEntry> entries;
    private final List<String> leftOut;
    private int opened;
    private InputStream inflated = InputStream.nullInputStream();
    private CRC32 checksum = new CRC32();

    /** Where some entries are named as delimited text, the others are notes about them. The caller closes the zip. */
    ZipEntries(ZipFile zip) {
        if (zip.getEntry("[Content_Types].xml") != null) {
            throw new UnsupportedFeatureException("it is an Office document; save it as CSV");
        }
        List<? extends ZipEntry> all = zip.stream()
                .filter(entry ->
                        !entry.isDirectory() && !HIDDEN.matcher(entry.getName()).matches())
                .filter(entry -> Inputs.isData(entry.getName()))
                .sorted(Comparator.comparing(ZipEntry::getName, Series::naturalOrder))
                .toList();
        if (all.isEmpty()) {
            throw new InvalidInputException("the zip holds no file of ticks");
        }
        Predicate<ZipEntry> delimited =
                entry -> DELIMITED.matcher(entry.getName()).matches();
        Predicate<ZipEntry> taken = all.stream().anyMatch(delimited) ? delimited : entry -> true;
        this.zip = zip;
        this.entries = all.stream().filter(taken).toList();
        this.leftOut =
                all.stream().filter(taken.negate()).map(ZipEntry::getName).toList();
    }

    /** The names of the entries that were taken for notes. */
    List<String> leftOut() {
        return leftOut;
    }

    boolean hasNext() {
        return opened < entries.size();
    }

    /** The next entry's bytes, which the caller closes. */
    InputStream openNext() throws IOException {
        inflated = zip.getInputStream(entries.get(opened++));
        checksum = new CRC32();
        return new CheckedInputStream(inflated, checksum);
    }

    /** The name of the entry that was opened last. */
    String name() {
        return current().getName();
    }

    /** Call at the end of an entry: {@link ZipFile} checks nothing by itself. */
    void requireIntact() {
        if (checksum.getValue() != current().getCrc()) {
            throw new CorruptDataException("its checksum in the zip is wrong; download it again");
        }
    }

    /** The part of all entries that has been read, from 0 to 1. */
    double progress() {
        try {
            return (opened
                            - (double) inflated.available()
                                    / Math.max(1, current().getSize()))
                    / entries.size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ZipEntry current() {
        return entries.get(opened - 1);
    }
}
