package io.ticklake.bench;

/** Who does the work, and on which files. */
public enum Engine {
    TICKLAKE,
    /** DuckDB on the plain lake. */
    DUCKDB_PLAIN,
    /** DuckDB on TickLake's files. */
    DUCKDB_OURS,
    /** QuestDB on its own table. Only the suites of scans, symbol-days, bars and replays have it. */
    QUESTDB
}
