package io.ticklake.bench.storage;

import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Data;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import java.io.IOException;
import java.sql.SQLException;
import org.openjdk.jmh.annotations.Param;

/** What a query reads of a table with given settings, on local disk and with its footers cached. */
public class PushdownSuite extends QuerySuite {
    @Param
    public Query query = Query.EVERYTHING;

    /** Column names, joined by plus signs. */
    @Param(Query.USUAL_COLUMNS)
    public String columns = Query.USUAL_COLUMNS;

    /** Whether the rows are wanted in replay order. */
    @Param("false")
    public boolean ordered;

    @Param("SLICED")
    public Layout layout = Layout.SLICED;

    /** 0 for the default. */
    @Param("0")
    public int sliceRows;

    /** 0 for the default. */
    @Param("0")
    public int pageRows;

    @Override
    protected Scan prepare(Dataset data) throws SQLException, IOException {
        FileOptions options = FileOptions.DEFAULTS.layout(layout);
        options = sliceRows == 0 ? options : options.sliceRows(sliceRows);
        options = pageRows == 0 ? options : options.pageRows(pageRows);
        String name = layout + "-" + options.sliceRows() + "-" + options.pageRows();
        Snapshot table = Data.table(
                        data.lake(), name, data.workload().spec().fileOptions(options), data.workload()::appendTo)
                .snapshot();
        Scan checked = query.checked(table.scan(), columns, data);
        Scan scan = ordered ? checked.inTimeOrder() : checked;

        Meter meter = new Meter();
        Counters.set("rows", (double) data.run(scan.meteredBy(meter), Drain.COUNT));
        Counters.set(meter.usage());
        Counters.set(
                "storedPerTick",
                table.files().stream().mapToDouble(Snapshot.DataFile::bytes).sum()
                        / table.scan().count());
        return scan;
    }
}
