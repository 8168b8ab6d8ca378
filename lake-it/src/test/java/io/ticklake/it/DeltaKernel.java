package io.ticklake.it;

import io.ticklake.Snapshot;
import java.nio.file.Path;
import java.util.List;

/** Reads our tables through Delta Kernel. Rows come in no order, in the form of {@link Rows}. */
public final class DeltaKernel {
    private DeltaKernel() {}

    /** Asserts that Kernel and TickLake see the same rows in a version of the table in this folder. */
    public static void assertAgrees(Path folder, Snapshot snapshot) {
        Rows.assertSame(
                "Delta Kernel, version " + snapshot.version() + " of " + folder,
                rows(folder, snapshot.version(), snapshot.spec().schema().names()),
                Rows.replayed(snapshot.scan()));
    }

    public static List<List<Object>> rows(Path folder, long version, List<String> columns) {
        return Peers.call("KernelReader", "rows", folder.toString(), version, columns, List.of());
    }

    /** All rows of the files that Kernel does not skip for a comparison with a Long, String or Instant. */
    public static List<List<Object>> rowsNotSkipped(
            Path folder, long version, List<String> columns, String column, String operator, Object value) {
        return Peers.call(
                "KernelReader", "rows", folder.toString(), version, columns, List.of(column, operator, value));
    }
}
