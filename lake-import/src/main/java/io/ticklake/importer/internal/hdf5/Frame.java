package io.ticklake.importer.internal.hdf5;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The columns of a frame, its index first. An index that only numbers the rows is left out. */
record Frame(List<FrameColumn> columns, long rows) {
    /** The values come in the order of the blocks that hold them, and are put into the frame's own. */
    static Frame of(List<FrameColumn> index, List<FrameColumn> values, List<String> order, long rows) {
        Stream<FrameColumn> ordered = values.stream()
                .sorted(Comparator.comparingInt(
                        column -> order.indexOf(column.field().name())));
        Stream<FrameColumn> named = index.stream()
                .filter(column ->
                        !column.field().name().isEmpty() || !column.type().isInteger());
        return new Frame(Stream.concat(named, ordered).toList(), rows);
    }
}
