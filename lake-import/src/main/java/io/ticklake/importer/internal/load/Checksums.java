package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Tells files apart by their bytes. Two CRCs of different polynomials run at the speed of memory. */
final class Checksums {
    private static final int BUFFER_BYTES = 64 << 10;

    private Checksums() {}

    /** Reads the whole file. */
    static String of(Input input) {
        return requireNonNull(ofStarts(input, List.of(input.bytes())).get(input.bytes()));
    }

    /** The checksum of a file's first bytes, for each length, in one pass. */
    static Map<Long, String> ofStarts(Input input, Collection<Long> lengths) {
        Map<Long, String> checksums = new HashMap<>();
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream bytes = new BufferedInputStream(Files.newInputStream(input.path()))) {
            long at = 0;
            for (long length : new TreeSet<>(lengths)) {
                for (int read;
                        (read = bytes.read(buffer, 0, (int) Math.min(buffer.length, length - at))) > 0;
                        at += read) {
                    first.update(buffer, 0, read);
                    second.update(buffer, 0, read);
                }
                checksums.put(length, HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue()));
            }
        } catch (IOException e) {
            throw FileErrors.named(input.path().toString(), e);
        }
        return checksums;
    }
}
