package io.ticklake.it.fuzz;

import io.ticklake.Lake;
import java.util.List;
import java.util.Map;

/** A whole file of another writer's, with its footer and page indexes, through a scan and a replay. */
final class FooterTarget implements Target {
    private static final String TRADES = """
            SELECT make_timestamp(1741701600000000 + i * 1000000) AS ts, 'BAGO' AS symbol, 100 + i / 4 AS price,
              i::UINTEGER AS size, nullif('X', 'X') AS venue, {'bid': [i]} AS book
            FROM range(6) AS numbers(i)""";

    @Override
    public List<byte[]> seeds() {
        return List.of(
                ParquetBytes.unguarded(Samples.dataFiles(Samples.trades()).get(0)),
                Samples.writtenByDuckDb(TRADES, "COMPRESSION uncompressed"));
    }

    @Override
    public void read(byte[] input) {
        try (Lake lake = Samples.open(Samples.storeOf(Map.of("folder/file.parquet", input)))) {
            Samples.rowsOf(lake.scan("folder"));
        }
    }
}
