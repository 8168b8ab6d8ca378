package io.ticklake;

import io.ticklake.error.NotFoundException;
import io.ticklake.internal.VersionDigested;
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
 * @param versionDigest what the version holds, since a table that is made anew has the same version numbers again
 */
public record ScanPiece(
        String lake, String table, SourceOptions options, String condition, List<String> columns, String versionDigest)
        implements Serializable {
    /** Copies the columns. */
    public ScanPiece {
        columns = List.copyOf(columns);
    }

    /**
     * This piece's rows and columns, from its lake or from a copy of it.
     *
     * @throws NotFoundException if the version is gone, or now holds other files than when the scan was split
     */
    public Scan scan(Lake opened) {
        Scan version = opened.scan(table, options);
        if (!(version instanceof VersionDigested found && found.versionDigest().equals(versionDigest))) {
            throw new NotFoundException("Version " + options.version() + " of table '" + table + "' in " + opened
                    + " is not the one that this piece was cut from: the table was made anew, or put back from a copy"
                    + " and written again. Use a copy of the original, or split the scan again");
        }
        return version.where(condition).select(columns);
    }
}
