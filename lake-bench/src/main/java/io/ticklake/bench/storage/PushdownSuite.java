package io.ticklake.bench.storage;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Snapshot;
import io.ticklake.TableSpec;
import io.ticklake.Tuning;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Data;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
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

    @Param("SPEED")
    public Tuning tuning = Tuning.SPEED;

    /** Whether the price is a {@code decimal(18,2)}, in which case it is checked as a double. */
    @Param("false")
    public boolean decimalPrice;

    @Override
    protected Scan prepare(Dataset data) throws SQLException, IOException {
        FileOptions options = FileOptions.DEFAULTS.layout(layout).tuning(tuning);
        options = sliceRows == 0 ? options : options.sliceRows(sliceRows);
        options = pageRows == 0 ? options : options.pageRows(pageRows);
        String name = layout + "-" + options.sliceRows() + "-" + options.pageRows() + "-" + tuning
                + (decimalPrice ? "-decimal" : "");
        List<Column> stored = new ArrayList<>(data.workload().spec().schema().columns());
        stored.replaceAll(column -> decimalPrice && column.name().equals("price")
                ? new Column("price", ColumnType.decimal(18, 2), column.nullable())
                : column);
        TableSpec spec = data.workload().spec().schema(new Schema(stored)).fileOptions(options);
        Snapshot table =
                Data.table(data.lake(), name, spec, data.workload()::appendTo).snapshot();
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
