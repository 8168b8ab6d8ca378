package io.ticklake;

import java.io.Serializable;
import java.util.List;

/**
 * A part of a {@link Scan}, as a small value that can be sent to another process and run there. It is pinned to one
 * version, and holds no credentials.
 *
 * <pre>{@code
 * try (Lake lake = TickLake.open(piece.lake()); TickCursor ticks = piece.scan(lake).replay()) { ... }
 * }</pre>
 *
 * @param lake the lake's path or URI
 * @param table the name of the table in the lake
 * @param options the version, and how it is read
 * @param condition the scan's filter and this piece's range, as {@link Filter#parse} reads them
 * @param columns the selected columns
 */
public record ScanPiece(String lake, String table, SourceOptions options, String condition, List<String> columns)
        implements Serializable {
    /** Copies the columns. */
    public ScanPiece {
        columns = List.copyOf(columns);
    }

    /** This piece's rows and columns, from its lake or from a copy of it. */
    public Scan scan(Lake opened) {
        return opened.scan(table, options).where(condition).select(columns);
    }
}
