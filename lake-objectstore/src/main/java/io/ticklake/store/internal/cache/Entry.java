package io.ticklake.store.internal.cache;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * A file that holds some bytes of an object, as blocks of 64 KiB, each followed by its CRC-32C. The checksums stand in
 * for syncing: what a crash or a bad disk has damaged is a miss.
 *
 * @param home the folder of all of the object's entries
 * @param start a range's offset in the object; for a suffix, how many bytes were asked for
 */
record Entry(Path home, boolean suffix, long start, int length) {
    private static final int BLOCK_BYTES = 64 << 10;
    private static final int DISK_PAGE_BYTES = 4 << 10;
    private static final Pattern NAME = Pattern.compile("(range|suffix)-(\\d{1,18})-(\\d{1,9})");

    static List<Entry> allIn(Path home) {
        String[] names = home.toFile().list();
        List<Entry> entries = new ArrayList<>();
        for (String name : names == null ? new String[0] : names) {
            Matcher parts = NAME.matcher(name);
            if (parts.matches()) {
                boolean suffix = parts.group(1).equals("suffix");
                entries.add(new Entry(home, suffix, Long.parseLong(parts.group(2)), Integer.parseInt(parts.group(3))));
            }
        }
        return entries;
    }

    Path file() {
        return home.resolve((suffix ? "suffix-" : "range-") + start + "-" + length);
    }

    /** The room that the file takes in whole disk pages, with one more for its share of folders. */
    long diskBytes() {
        long fileBytes = length + (length / BLOCK_BYTES + 1L) * Integer.BYTES;
        return (fileBytes / DISK_PAGE_BYTES + 2) * DISK_PAGE_BYTES;
    }

    void writeTo(Path file, byte[] bytes, int offset) throws IOException {
        try (var out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file.toFile())))) {
            for (int done = 0; done < length; done += BLOCK_BYTES) {
                int size = Math.min(BLOCK_BYTES, length - done);
                out.write(bytes, offset + done, size);
                out.writeInt(checksum(bytes, offset + done, size));
            }
        }
    }

    /** Copies some of the bytes and marks the entry as used. False if it has been evicted or is damaged. */
    boolean read(int from, int count, byte[] target, int targetOffset) {
        byte[] block = new byte[Math.min(length, BLOCK_BYTES) + Integer.BYTES];
        try (RandomAccessFile file = new RandomAccessFile(file().toFile(), "r")) {
            file.seek((long) (from / BLOCK_BYTES) * (BLOCK_BYTES + Integer.BYTES));
            for (int done = 0; done < count; ) {
                int skip = (from + done) % BLOCK_BYTES;
                int size = Math.min(BLOCK_BYTES, length - (from + done - skip));
                file.readFully(block, 0, size + Integer.BYTES);
                if (ByteBuffer.wrap(block).getInt(size) != checksum(block, 0, size)) {
                    return false;
                }
                int step = Math.min(size - skip, count - done);
                System.arraycopy(block, skip, target, targetOffset + done, step);
                done += step;
            }
        } catch (IOException e) {
            return false;
        }
        file().toFile().setLastModified(System.currentTimeMillis());
        return true;
    }

    private static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
