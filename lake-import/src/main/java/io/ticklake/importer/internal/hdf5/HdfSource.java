package io.ticklake.importer.internal.hdf5;

import io.jhdf.HdfFile;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.TypedSource;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One pandas frame or series of an HDF5 file. */
public final class HdfSource extends TypedSource {
    private static final int MAX_DEPTH = 32;

    private final SeekableByteChannel channel;
    private final Frame frame;
    private final List<Field> fields = new ArrayList<>();

    /** Without a key, the file must hold exactly one frame. */
    public HdfSource(Member file, @Nullable String key, Predicate<String> keeps) throws IOException {
        super(keeps);
        this.channel = file.blob().channel();
        // Given a channel, jHDF reads chunks and does not map them, so resident memory stays flat.
        Group group = choose(new HdfFile(channel, URI.create("input:/frames.h5")), key);
        this.frame = group.getChild("table") != null ? TableFormat.read(group) : FixedFormat.read(group);
        List<String> names = Names.distinct(
                frame.columns().stream().map(column -> column.field().name()).toList());
        for (FrameColumn column : frame.columns()) {
            fields.add(column.field().named(names.get(fields.size())));
        }
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    protected @Nullable List<Vector> read() {
        int count = (int) Math.min(pieceRows(), frame.rows() - rowsRead());
        return count == 0
                ? null
                : frame.columns().stream()
                        .map(column -> column.read(rowsRead(), count))
                        .toList();
    }

    @Override
    public double progress() {
        return (double) rowsRead() / Math.max(1, frame.rows());
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private static Group choose(HdfFile file, @Nullable String key) {
        Map<String, Group> frames = new TreeMap<>();
        collect(file, frames, 0);
        Group chosen = key != null
                ? frames.get("/" + key.replaceAll("^/+|/+$", ""))
                : frames.size() == 1 ? frames.values().iterator().next() : null;
        if (chosen == null) {
            throw new InvalidInputException(
                    frames.isEmpty()
                            ? "it holds no frame that pandas wrote"
                            : "it holds the frames " + String.join(", ", frames.keySet())
                                    + "; choose one of them with --key");
        }
        return chosen;
    }

    private static void collect(Group group, Map<String, Group> frames, int depth) {
        for (Node child : group) {
            if (!child.isLink() && child instanceof Group inner && inner.getAttribute("pandas_type") != null) {
                frames.put(inner.getPath().replaceFirst("/$", ""), inner);
            } else if (!child.isLink() && child instanceof Group inner && depth < MAX_DEPTH) {
                collect(inner, frames, depth + 1);
            }
        }
    }
}
