package io.ticklake.importer.internal.hdf5;

import io.jhdf.GlobalHeap;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.object.datatype.VariableLength;
import io.ticklake.ColumnType;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * pandas' fixed format: a dataset for the index, and for each block of columns of one type a dataset of names and one of
 * values. A block of text is a single pickle, which has to be read whole.
 */
final class FixedFormat {
    /** Unpickled strings take many times their stored size. */
    private static final int HEAP_PER_PICKLED_BYTE = 16;

    private final Group group;

    private FixedFormat(Group group) {
        this.group = group;
    }

    static Frame read(Group group) throws IOException {
        return new FixedFormat(group).frame();
    }

    private Frame frame() throws IOException {
        boolean series = group.getChild("values") != null;
        String axis = series ? "index" : "axis1";
        boolean levels = Attributes.text(group, axis + "_variety").equals("multi");
        Dataset first = dataset(levels ? axis + "_label0" : axis);
        // An empty frame is stored as one dummy value, with its true shape in an attribute.
        long rows = first.getAttribute("shape") != null ? 0 : first.getDimensionsAsLong()[0];
        List<FrameColumn> index = new ArrayList<>();
        if (!levels) {
            index.add(labels(first));
        }
        for (int level = 0; levels && group.getChild(axis + "_level" + level) != null; level++) {
            Dataset labels = dataset(axis + "_level" + level);
            index.add(block(dataset(axis + "_label" + level), List.of(Attributes.text(labels, "name")), rows)
                    .get(0)
                    .lookingUp(labels(labels), labels.getSize()));
        }
        if (series) {
            return Frame.of(
                    index, block(dataset("values"), List.of(Attributes.text(group, "name")), rows), List.of(), rows);
        }
        List<FrameColumn> values = new ArrayList<>();
        for (int block = 0; group.getChild("block" + block + "_values") != null; block++) {
            values.addAll(block(dataset("block" + block + "_values"), names("block" + block + "_items"), rows));
        }
        return Frame.of(index, values, names("axis0"), rows);
    }

    private List<String> names(String name) throws IOException {
        Dataset names = dataset(name);
        return FrameColumn.strings(labels(names).read(0, Math.toIntExact(names.getSize())));
    }

    private static FrameColumn labels(Dataset dataset) throws IOException {
        return new Packed(new Slabs(dataset), 0, dataset.getDataType())
                .column(
                        Attributes.text(dataset, "name"),
                        Attributes.text(dataset, "kind"),
                        Attributes.value(dataset, "tz"),
                        null);
    }

    private static List<FrameColumn> block(Dataset dataset, List<String> names, long rows) throws IOException {
        if (dataset.getDataType() instanceof VariableLength) {
            return pickled(dataset, names, Math.toIntExact(rows));
        }
        Slabs slabs = new Slabs(dataset);
        int itemBytes = dataset.getDataType().getSize();
        if (rows > 0 && (slabs.rows() != rows || slabs.rowBytes() != names.size() * itemBytes)) {
            throw new UnsupportedFeatureException(
                    dataset.getPath() + " does not have a row for each entry of the index");
        }
        List<FrameColumn> columns = new ArrayList<>();
        for (String name : names) {
            columns.add(new Packed(slabs, columns.size() * itemBytes, dataset.getDataType())
                    .column(name, Attributes.text(dataset, "value_type"), Attributes.value(dataset, "tz"), null));
        }
        return columns;
    }

    /** The state of a pickled NumPy array ends with its items, row by row. */
    private static List<FrameColumn> pickled(Dataset dataset, List<String> names, int rows) throws IOException {
        List<?> state = Pickles.read(soleValue(dataset)) instanceof Pickles.Instance array
                ? Attributes.list(array.state)
                : List.of();
        List<?> items = state.isEmpty() ? List.of() : Attributes.list(state.get(state.size() - 1));
        if (items.size() != (long) rows * names.size()) {
            throw new UnsupportedFeatureException("the columns " + names + " are not a plain array of objects");
        }
        List<FrameColumn> columns = new ArrayList<>();
        for (String name : names) {
            Vector values = Vector.of(ColumnType.STRING);
            for (int item = columns.size(); item < items.size(); item += names.size()) {
                Values.add(values, text(items.get(item), name));
            }
            columns.add(new FrameColumn(
                    new Field(name, ColumnType.STRING, false),
                    (from, count, target) -> target.append(values, (int) from, count)));
        }
        return columns;
    }

    private static @Nullable String text(@Nullable Object item, String column) {
        if (item == null || (item instanceof Double number && number.isNaN())) {
            return null;
        } else if (item instanceof String || item instanceof Number || item instanceof Boolean) {
            return item.toString();
        }
        throw new UnsupportedFeatureException(
                "column '" + column + "' holds Python objects; save it as text or numbers, or with format='table'");
    }

    /** The dataset's one entry is a length and the place of its bytes in a heap. */
    private static byte[] soleValue(Dataset dataset) {
        ByteBuffer reference = ByteBuffer.wrap(new Slabs(dataset).read(0, 1)).order(ByteOrder.LITTLE_ENDIAN);
        long length = Integer.toUnsignedLong(reference.getInt());
        if (length * HEAP_PER_PICKLED_BYTE > Runtime.getRuntime().maxMemory()) {
            throw new MemoryBudgetException("its text columns are one pickle of " + (length >> 20)
                    + " MiB, which needs a heap of " + ((length * HEAP_PER_PICKLED_BYTE) >> 20)
                    + " MiB; raise -Xmx, or save the frame with format='table'");
        }
        byte[] bytes = new byte[Math.toIntExact(length)];
        new GlobalHeap(dataset.getHdfFile().getHdfBackingStorage(), reference.getLong())
                .getObjectData(reference.getInt())
                .get(bytes);
        return bytes;
    }

    private Dataset dataset(String name) {
        if (group.getChild(name) instanceof Dataset dataset) {
            return dataset;
        }
        throw new UnsupportedFeatureException(
                "it has no dataset " + group.getPath() + name + ", as a frame with plain column names has");
    }
}
