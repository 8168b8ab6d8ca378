package io.ticklake.bench.speed;

import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.bench.Data;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.DuckDb;
import io.ticklake.importer.Export;
import io.ticklake.importer.Importer;
import io.ticklake.importer.Mapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** One CSV file in time order. Both engines are told the same types. TickLake's time includes the file's checksum. */
public class CsvImportSuite extends WritingSuite {
    private static final String TYPES =
            "{ts: 'TIMESTAMP', symbol: 'VARCHAR', price: 'DOUBLE', size: 'INTEGER', side: 'TINYINT', venue: 'VARCHAR'}";

    /** The input for so many sessions of the quarter, made on first use. */
    public static Path csv(int sessions) throws SQLException, IOException {
        Path csv = Files.createDirectories(Data.folder("csv-" + sessions)).resolve("ticks.csv");
        if (!Files.exists(csv)) {
            try (Dataset ticks = Dataset.of("quarter", sessions)) {
                Export.of(ticks.scan().inTimeOrder()).to(csv);
            }
        }
        return csv;
    }

    private Path input = Path.of("");

    @Override
    protected String prepareInput() throws SQLException, IOException {
        input = csv(sessions);
        return readCsv();
    }

    @Override
    protected void onTickLake(Lake lake, String table) {
        Mapping typed = Mapping.automatic().type("size", ColumnType.INT32).type("side", ColumnType.INT8);
        Importer.into(lake, table).mapping(typed).load(input);
    }

    @Override
    protected String selectWithDate(DuckDb duckDb) {
        return "SELECT *, ts::DATE AS date FROM " + readCsv() + " ORDER BY date, symbol, ts";
    }

    private String readCsv() {
        return "read_csv(" + DuckDb.literal(input) + ", header = true, columns = " + TYPES + ")";
    }
}
