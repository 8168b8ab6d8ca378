package io.ticklake.importer.internal.unpack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.error.UnsupportedFeatureException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.apache.commons.compress.utils.ArchiveUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** A tar's entries as they follow each other. It must be whole: every header is checked, and so is its end. */
final class TarEntries implements Archive {
    private static final int RECORD_BYTES = TarConstants.DEFAULT_RCDSIZE;

    /** With its long name and extended attributes. */
    private static final int MAX_HEADER_BYTES = 128 << 10;

    /** The library keeps the attributes of them all. Tools write one at most. */
    private static final int MAX_GLOBAL_HEADERS = 2;

    private final ReadLimit header = new ReadLimit(
            MAX_HEADER_BYTES,
            () -> new UnsupportedFeatureException("a header in the tar is over 128 KiB long; unpack the tar first"));
    private final InputStream bytes;
    private final TarArchiveInputStream tar;
    private long position;

    /** The caller closes the stream. */
    TarEntries(InputStream stream) {
        this.bytes = new Tap(stream, (read, offset, length) -> {
            position += length;
            header.count(length);
        });
        this.tar = new StrictTar(bytes);
    }

    static boolean hasChecksum(byte[] header) {
        try {
            return TarUtils.verifyCheckSum(header);
        } catch (IllegalArgumentException notOctal) {
            return false;
        }
    }

    @Override
    public @Nullable Tarred next() throws IOException {
        while (true) {
            if (tar.getCurrentEntry() != null) {
                tar.transferTo(OutputStream.nullOutputStream());
            }
            header.restart();
            TarArchiveEntry entry = tar.getNextEntry();
            header.lift();
            if (entry == null) {
                requireOnlyPadding();
                return null;
            } else if (entry.isSparse()) {
                throw new UnsupportedFeatureException("the tar holds a sparse file; unpack the tar first");
            } else if (!entry.isDirectory()) {
                boolean plain =
                        entry.getLinkFlag() == TarConstants.LF_NORMAL || entry.getLinkFlag() == TarConstants.LF_OLDNORM;
                return new Tarred(entry.getName(), plain, position, entry.getSize(), tar);
            }
        }
    }

    @Override
    public void close() {}

    /** Reading to the end also lets a compressed stream check its own checksum. */
    private void requireOnlyPadding() throws IOException {
        byte[] buffer = new byte[16 * RECORD_BYTES];
        for (int count; (count = bytes.read(buffer)) >= 0; ) {
            if (!ArchiveUtils.isArrayZero(buffer, count)) {
                throw dataAfterEnd();
            }
        }
    }

    private static IOException dataAfterEnd() {
        return new IOException("there is data after the end of the tar");
    }

    /** An entry whose bytes lie at {@code offset} of the tar. */
    record Tarred(String name, boolean plain, long offset, long size, InputStream bytes) implements Entry {
        @Override
        public InputStream open() {
            if (!plain) {
                throw Archive.notPlainFile();
            }
            return CloseShieldInputStream.wrap(bytes);
        }
    }

    /** The library checks no header's checksum, and takes a tar that is cut at a header for a whole one. */
    private static final class StrictTar extends TarArchiveInputStream {
        private boolean ended;
        private int globalHeaders;

        StrictTar(InputStream bytes) {
            super(bytes, RECORD_BYTES, UTF_8.name());
        }

        @Override
        protected byte @Nullable [] readRecord() throws IOException {
            byte[] record = super.readRecord();
            if (record == null && !ended) {
                throw new EOFException("the tar has no end");
            } else if (isEOFRecord(record)) {
                ended = true;
            } else if (ended) {
                throw dataAfterEnd();
            } else if (!hasChecksum(requireNonNull(record))) {
                throw new IOException("the checksum of a header in the tar is wrong");
            } else if (record[TarConstants.LF_OFFSET] == TarConstants.LF_PAX_GLOBAL_EXTENDED_HEADER
                    && ++globalHeaders > MAX_GLOBAL_HEADERS) {
                throw new UnsupportedFeatureException("the tar has several global headers; unpack the tar first");
            }
            return record;
        }
    }
}
