package io.ticklake.bench.speed;

import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.bench.DuckDb;
import io.ticklake.importer.Importer;
import io.ticklake.importer.Mapping;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.openjdk.jmh.annotations.Param;

/** One file in time order. Both engines are told the same types. TickLake's time includes the file's checksum. */
public class ImportSuite extends WritingSuite {
    private static final String TYPES =
            "{ts: 'TIMESTAMP', symbol: 'VARCHAR', price: 'DOUBLE', size: 'INTEGER', side: 'TINYINT', venue: 'VARCHAR'}";

    /** {@code csv} or {@code parquet}. */
    @Param({"csv", "parquet"})
    public String format = "csv";

    private Path input = Path.of("");

    @Override
    protected String prepareInput() throws SQLException, IOException {
        input = inputFile(sessions, format);
        return read();
    }

    @Override
    protected void onTickLake(Lake lake, String table) {
        Mapping typed = Mapping.automatic().type("size", ColumnType.INT32).type("side", ColumnType.INT8);
        Importer.into(lake, table).mapping(typed).load(input);
    }

    @Override
    protected String selectWithDate(DuckDb duckDb) {
        return "SELECT *, ts::DATE AS date FROM " + read() + " ORDER BY date, symbol, ts";
    }

    private String read() {
        return format.equals("csv")
                ? "read_csv(" + DuckDb.literal(input) + ", header = true, columns = " + TYPES + ")"
                : DuckDb.literal(input);
    }
}
