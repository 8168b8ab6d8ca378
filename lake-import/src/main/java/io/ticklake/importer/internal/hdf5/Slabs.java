package io.ticklake.importer.internal.hdf5;

import com.scalableminds.bloscjava.Blosc;
import io.jhdf.AbstractNode;
import io.jhdf.ObjectHeader;
import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.object.message.FilterPipelineMessage;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.source.Source;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The raw bytes of a dataset of one or two dimensions, a range of rows at a time. It holds one band of chunks, so a
 * dataset may be far larger than the heap. Not thread-safe.
 */
final class Slabs {
    private static final int BLOSC_FILTER = 32001;
    private static final int BLOSC_HEADER_BYTES = 16;
    private static final int MAX_BAND_BYTES = 256 << 20;

    private final Dataset dataset;
    private final long rows;
    private final int width;
    private final int itemBytes;

    private byte[] band = {};
    private long bandStart = -1;
    private byte[] slab = {};
    private long slabStart = -1;

    Slabs(Dataset dataset) {
        long[] shape = dataset.getDimensionsAsLong();
        if (shape.length == 0 || shape.length > 2 || (shape.length == 2 && shape[1] > Source.MAX_COLUMNS)) {
            throw new UnsupportedFeatureException(dataset.getPath() + " has the shape " + Arrays.toString(shape)
                    + ", not rows of up to " + Source.MAX_COLUMNS + " columns");
        }
        this.dataset = dataset;
        this.rows = shape[0];
        this.width = shape.length == 2 ? (int) shape[1] : 1;
        this.itemBytes = dataset.getDataType().getSize();
    }

    long rows() {
        return rows;
    }

    int rowBytes() {
        return Math.multiplyExact(width, itemBytes);
    }

    /** These rows, end to end. The columns of one dataset ask in turn, and share one read. */
    byte[] read(long from, int count) {
        if (from != slabStart || slab.length != count * rowBytes()) {
            slabStart = from;
            slab = new byte[Math.multiplyExact(count, rowBytes())];
            if (dataset instanceof ChunkedDataset chunked) {
                copyChunks(chunked, from, count);
            } else if (dataset instanceof ContiguousDataset contiguous) {
                dataset.getHdfFile()
                        .getHdfBackingStorage()
                        .readBufferFromAddress(contiguous.getDataAddress() + from * rowBytes(), slab.length)
                        .get(slab);
            } else {
                throw new UnsupportedFeatureException(dataset.getPath() + " is stored in a way that pandas never uses");
            }
        }
        return slab;
    }

    private void copyChunks(ChunkedDataset chunked, long from, int count) {
        int bandRows = chunked.getChunkDimensions()[0];
        for (long row = from; row < from + count; ) {
            if (bandStart != row - row % bandRows) {
                loadBand(chunked, row - row % bandRows);
            }
            int taken = (int) Math.min(from + count - row, bandStart + bandRows - row);
            System.arraycopy(
                    band,
                    (int) (row - bandStart) * rowBytes(),
                    slab,
                    (int) (row - from) * rowBytes(),
                    taken * rowBytes());
            row += taken;
        }
    }

    /** Joins the chunks that lie side by side at these rows. */
    private void loadBand(ChunkedDataset chunked, long start) {
        int[] shape = chunked.getChunkDimensions();
        int chunkWidth = shape.length == 2 ? shape[1] : 1;
        if ((long) shape[0] * Math.max(width, chunkWidth) * itemBytes > MAX_BAND_BYTES) {
            throw new UnsupportedFeatureException(dataset.getPath() + " has chunks beyond the limit of 256 MiB");
        }
        bandStart = start;
        band = new byte[shape[0] * rowBytes()];
        int chunkRowBytes = chunkWidth * itemBytes;
        for (int column = 0; column < width; column += chunkWidth) {
            int[] offset = Arrays.copyOf(new int[] {Math.toIntExact(start), column}, shape.length);
            byte[] chunk = chunk(chunked, offset, shape[0] * chunkRowBytes);
            int usedBytes = Math.min(chunkWidth, width - column) * itemBytes;
            for (int row = 0; row < shape[0]; row++) {
                System.arraycopy(chunk, row * chunkRowBytes, band, row * rowBytes() + column * itemBytes, usedBytes);
            }
        }
    }

    /** Blosc is undone here and not registered with jHDF, whose list of filters is global to the JVM. */
    private static byte[] chunk(ChunkedDataset chunked, int[] offset, int plainBytes) {
        ObjectHeader header = ((AbstractNode) chunked).getHeader();
        if (header.getMessagesOfType(FilterPipelineMessage.class).stream()
                .flatMap(pipeline -> pipeline.getFilters().stream())
                .noneMatch(filter -> filter.getId() == BLOSC_FILTER)) {
            return chunked.getDecompressedChunk(offset);
        }
        ByteBuffer raw = chunked.getRawChunkBuffer(offset).slice().order(ByteOrder.LITTLE_ENDIAN);
        // The native code trusts the header's two lengths. A checksum may follow the frame.
        boolean framed = raw.remaining() >= BLOSC_HEADER_BYTES
                && raw.getInt(4) == plainBytes
                && (raw.getInt(12) == raw.remaining() || raw.getInt(12) == raw.remaining() - Integer.BYTES);
        if (!framed && raw.remaining() < plainBytes) {
            throw new CorruptDataException("a chunk of " + chunked.getPath() + " is damaged");
        }
        byte[] bytes = new byte[framed ? raw.getInt(12) : plainBytes];
        raw.get(bytes);
        // A chunk that Blosc could not shrink is stored as it is.
        return framed ? Blosc.decompress(bytes) : bytes;
    }
}
