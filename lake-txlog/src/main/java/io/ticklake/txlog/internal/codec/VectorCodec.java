package io.ticklake.txlog.internal.codec;

import io.ticklake.Meter;
import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.Allowance;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.DeletionVector;
import io.ticklake.parquet.internal.read.DeletedRows;
import io.ticklake.store.ObjectStore;
import io.ticklake.txlog.internal.action.VectorDescriptor;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * Finds and reads deletion vectors, as "Deletion Vector Format" in Delta's protocol describes them.
 *
 * <p>A vector is a magic number and a list of 32-bit Roaring bitmaps, one for each 2^32 rows. The log holds it in {@link Z85}.
 * A file holds a version byte and then, for each of its vectors, the length, the vector and a CRC-32.
 */
public final class VectorCodec {
    private static final int MAGIC = 1681511377;

    /** Marks the list as early writers stored it. */
    private static final int OLDER_MAGIC = 1681511376;

    private static final int FIRST_OFFSET = 1;
    private static final int UUID_CHARS = 20;
    private static final Pattern FILE_NAME = Pattern.compile("deletion_vector_[-0-9a-f]{36}\\.bin");

    /** A vector is held as it was read and as it is parsed, which takes several times as much if its rows are far apart. */
    private static final int MEMORY_FACTOR = 8;

    private VectorCodec() {}

    /** Whether a path has the name that Delta's writers give a file of vectors. */
    public static boolean isVectorFile(String path) {
        return FILE_NAME.matcher(DataFileNames.nameOf(path)).matches();
    }

    /** The file that holds a vector, as {@link UriPaths#decode} gives it. Empty if it is inline, or names no file. */
    static Optional<String> pathOf(VectorDescriptor vector, UriPaths paths) {
        String text = vector.pathOrInlineDv();
        if (vector.storageType().equals("p")) {
            return Optional.of(paths.decode(text));
        } else if (!vector.storageType().equals("u") || text.length() < UUID_CHARS) {
            return Optional.empty();
        }
        String folder = text.substring(0, text.length() - UUID_CHARS);
        return Z85.decode(text.substring(folder.length()))
                .map(bytes -> new UUID(bytes.getLong(), bytes.getLong()))
                .map(uuid -> (folder.isEmpty() ? "" : folder + "/") + "deletion_vector_" + uuid + ".bin");
    }

    /** The caller checks that its path lies in the table. A malformed descriptor is an IllegalArgumentException. */
    static DeletionVector decode(VectorDescriptor vector, UriPaths paths) {
        if (vector.storageType().equals("i")) {
            return new DeletionVector(null, vector.pathOrInlineDv(), 0, vector.sizeInBytes(), vector.cardinality());
        }
        return new DeletionVector(
                pathOf(vector, paths)
                        .orElseThrow(() -> new IllegalArgumentException("its deletion vector names no file")),
                "",
                Objects.requireNonNullElse(vector.offset(), FIRST_OFFSET),
                vector.sizeInBytes(),
                vector.cardinality());
    }

    /**
     * Reads a vector, for one request unless it is inline.
     *
     * @param prefix what turns a path below the table's folder into its key
     * @param dataFile the location of the file whose rows it deletes, for messages
     */
    public static DeletedRows read(
            DeletionVector vector, ObjectStore store, String prefix, String dataFile, Meter meter) {
        String subject = "The deletion vector of " + dataFile
                + (vector.path() == null ? "" : ", in " + store.locate(prefix + vector.path()) + ",");
        try {
            new Allowance(subject).take((long) MEMORY_FACTOR * vector.bytes());
            DeletedRows rows = parse(vector.path() == null ? unspell(vector) : fetch(vector, store, prefix, meter));
            if (rows.count() != vector.rows()) {
                throw new IllegalArgumentException(
                        "it deletes " + rows.count() + " rows where the log says " + vector.rows());
            }
            return rows;
        } catch (IllegalArgumentException | BufferUnderflowException | ArithmeticException e) {
            throw new CorruptDataException(
                    subject + " is damaged: " + Objects.requireNonNullElse(e.getMessage(), "it is cut short"), e);
        }
    }

    private static ByteBuffer unspell(DeletionVector vector) {
        return Z85.decode(vector.inline())
                .filter(bytes -> bytes.limit() >= vector.bytes())
                .orElseThrow(() -> new IllegalArgumentException("it is not " + vector.bytes() + " bytes in base 85"))
                .limit(vector.bytes());
    }

    private static ByteBuffer fetch(DeletionVector vector, ObjectStore store, String prefix, Meter meter) {
        byte[] stored = new byte[Math.addExact(vector.bytes(), 2 * Integer.BYTES)];
        store.getRange(prefix + vector.path(), vector.offset(), stored.length, stored, 0, meter);
        ByteBuffer framed = ByteBuffer.wrap(stored);
        CRC32 crc = new CRC32();
        crc.update(stored, Integer.BYTES, vector.bytes());
        if (framed.getInt(0) != vector.bytes()) {
            throw new IllegalArgumentException(
                    "it has " + framed.getInt(0) + " bytes where the log says " + vector.bytes());
        } else if (framed.getInt(Integer.BYTES + vector.bytes()) != (int) crc.getValue()) {
            throw new IllegalArgumentException("its checksum does not match");
        }
        return framed.slice(Integer.BYTES, vector.bytes());
    }

    private static DeletedRows parse(ByteBuffer bytes) {
        int magic = bytes.getInt();
        // The protocol's own example is big-endian.
        if (magic != OLDER_MAGIC) {
            bytes.order(ByteOrder.LITTLE_ENDIAN);
            magic = Integer.reverseBytes(magic);
        }
        if (magic != MAGIC && magic != OLDER_MAGIC) {
            throw new IllegalArgumentException("it does not start as a deletion vector does");
        }
        long bitmaps = magic == MAGIC ? bytes.getLong() : bytes.getInt();
        if (bitmaps == 0) {
            return DeletedRows.NONE;
        }
        int keyOrLength = bytes.getInt();
        if (bitmaps != 1 || (magic == MAGIC && keyOrLength != 0)) {
            throw new IllegalArgumentException("it names rows beyond 2^32");
        }
        return DeletedRows.parse(bytes);
    }
}
