package io.ticklake.bench.readers;

import io.ticklake.bench.Drain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Another library's way to scan a table, with as many threads as TickLake has. */
public interface PeerReader extends AutoCloseable {
    /** Decodes these columns of every row. The table is TickLake's; the files may be the plain lake's. */
    long scan(Path table, List<Path> files, List<String> columns, Drain drain) throws IOException;

    @Override
    void close();
}
