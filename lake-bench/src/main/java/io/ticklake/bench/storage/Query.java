package io.ticklake.bench.storage;

import io.ticklake.Scan;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Engine;
import io.ticklake.importer.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;

/** Filters from the widest to the narrowest, as text that both TickLake and DuckDB read. */
public enum Query {
    EVERYTHING("Everything"),
    /** Few rows pass, but nearly every page holds one. */
    LARGE_SIZES("`size > 300`"),
    ONE_HOUR("One hour"),
    TWENTY_SYMBOLS("Twenty symbols"),
    FIVE_MINUTES("Five minutes"),
    ONE_SYMBOL("One symbol"),
    ONE_SYMBOL_DAY("One symbol on one day"),
    /** The log's statistics rule out every file. */
    IMPOSSIBLE_PRICE("`price > 1000`");

    /** The columns that most queries read. */
    public static final String USUAL_COLUMNS = "ts+symbol+price";

    public final String description;

    Query(String description) {
        this.description = description;
    }

    /** This query of a table that holds the data, whose result DuckDB must also find in the plain lake. */
    Scan checked(Scan table, String columns, Dataset data) throws SQLException, IOException {
        Scan scan = on(table, columns, data.workload());
        String sql = "SELECT " + columns.replace('+', ',') + " FROM " + data.from(Engine.DUCKDB_PLAIN)
                + (this == EVERYTHING ? "" : " WHERE " + condition(data.workload()));
        Drain.requireSame(this, data.run(scan, Drain.CHECKSUM), data.run(sql, Drain.CHECKSUM));
        return scan;
    }

    Scan on(Scan table, String columns, Workload workload) {
        return (this == EVERYTHING ? table : table.where(condition(workload))).select(columns.split("\\+", -1));
    }

    private String condition(Workload workload) {
        List<String> symbols = workload.symbols();
        String symbol = "symbol = " + DuckDb.literal(symbols.get(symbols.size() / 2));
        LocalDate day = workload.dates().get(workload.sessions() / 2);
        return switch (this) {
            case EVERYTHING -> "";
            case LARGE_SIZES -> "size > 300";
            case ONE_HOUR -> between(day, "17:00", "18:00");
            case TWENTY_SYMBOLS ->
                symbols.stream().limit(20).map(DuckDb::literal).collect(Collectors.joining(", ", "symbol IN (", ")"));
            case FIVE_MINUTES -> between(day, "17:00", "17:05");
            case ONE_SYMBOL -> symbol;
            case ONE_SYMBOL_DAY -> symbol + " AND " + between(day, "12:00", "23:00");
            case IMPOSSIBLE_PRICE -> "price > 1000";
        };
    }

    private static String between(LocalDate day, String fromUtc, String toUtc) {
        return "ts >= '" + day + " " + fromUtc + ":00+00:00' AND ts < '" + day + " " + toUtc + ":00+00:00'";
    }
}
