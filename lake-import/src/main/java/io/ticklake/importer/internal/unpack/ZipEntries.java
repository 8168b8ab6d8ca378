package io.ticklake.importer.internal.unpack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.UnsupportedFeatureException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.jspecify.annotations.Nullable;

/** A zip's entries in natural order. Each is checked against its size and checksum when it has been read. */
final class ZipEntries implements Archive {
    /** Parsed, the central directory takes up to 15 times its bytes. */
    private static final long MAX_DIRECTORY_BYTES = Runtime.getRuntime().maxMemory() / 64;

    /** Of the record that ends the central directory, and of its Zip64 form. */
    private static final Set<Integer> END_SIGNATURES = Set.of(0x504b0506, 0x504b0606);

    private static final Set<ZipMethod> METHODS =
            Set.of(ZipMethod.STORED, ZipMethod.DEFLATED, ZipMethod.ENHANCED_DEFLATED, ZipMethod.BZIP2);

    private final ZipFile zip;
    private final Iterator<ZipArchiveEntry> entries;

    /** The caller closes the blob. */
    ZipEntries(Blob blob) throws IOException {
        ReadLimit directory = new ReadLimit(
                MAX_DIRECTORY_BYTES,
                () -> new MemoryBudgetException("the zip's list of entries is over " + (MAX_DIRECTORY_BYTES >> 20)
                        + " MiB long; raise the heap with -Xmx, or unpack the zip and import its folder"));
        SeekableByteChannel channel = blob.observed(directory::count).channel();
        // Any bytes are a name in Latin-1. Names that the zip marks as UTF-8 are still read as such.
        this.zip = ZipFile.builder()
                .setSeekableByteChannel(channel)
                .setCharset(ISO_8859_1)
                .setIgnoreLocalFileHeader(true)
                .get();
        directory.lift();
        try {
            requireWholeDirectory(channel);
            if (zip.getEntry("[Content_Types].xml") != null) {
                throw new UnsupportedFeatureException("it is an Office document; save it as CSV");
            }
        } catch (IOException | RuntimeException e) {
            zip.close();
            throw e;
        }
        this.entries = Collections.list(zip.getEntries()).stream()
                .filter(entry -> !entry.isDirectory() || entry.getSize() > 0)
                .sorted(Comparator.comparing(ZipArchiveEntry::getName, NaturalOrder::compare))
                .iterator();
    }

    @Override
    public @Nullable Entry next() {
        return entries.hasNext() ? new Zipped(zip, entries.next()) : null;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    /** The library stops without a word at a damaged entry, and reads only the last of zips that were joined. */
    private void requireWholeDirectory(SeekableByteChannel justAfterLastSignature) throws IOException {
        ByteBuffer signature = ByteBuffer.allocate(Integer.BYTES);
        justAfterLastSignature
                .position(justAfterLastSignature.position() - Integer.BYTES)
                .read(signature);
        if (!END_SIGNATURES.contains(signature.getInt(0)) || zip.getFirstLocalFileHeaderOffset() > Integer.BYTES) {
            throw new IOException("the zip's list of entries does not cover all of it");
        }
    }

    private record Zipped(ZipFile zip, ZipArchiveEntry entry) implements Entry {
        @Override
        public String name() {
            return entry.getName();
        }

        @Override
        public InputStream open() throws IOException {
            if (entry.isUnixSymlink()) {
                throw Archive.notPlainFile();
            } else if (entry.getGeneralPurposeBit().usesEncryption()) {
                throw new UnsupportedFeatureException("it is encrypted; unpack the zip first");
            } else if (METHODS.stream().noneMatch(method -> method.getCode() == entry.getMethod())) {
                throw new UnsupportedFeatureException("it is packed with the zip method " + entry.getMethod()
                        + ", and only Deflate and bzip2 are read; unpack the zip first");
            }
            return new Tap(zip.getInputStream(entry), new Check(entry));
        }
    }

    /** {@link ZipFile} checks nothing by itself. */
    private static final class Check implements Tap.Listener {
        private final ZipArchiveEntry entry;
        private final CRC32 checksum = new CRC32();
        private long size;

        Check(ZipArchiveEntry entry) {
            this.entry = entry;
        }

        @Override
        public void accept(byte[] bytes, int offset, int length) {
            checksum.update(bytes, offset, length);
            size += length;
        }

        @Override
        public void end() {
            if (checksum.getValue() != entry.getCrc() || size != entry.getSize()) {
                throw new CorruptDataException("its checksum in the zip is wrong; download it again");
            }
        }
    }
}
