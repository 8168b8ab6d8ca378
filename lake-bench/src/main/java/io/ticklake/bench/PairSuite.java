package io.ticklake.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.TearDown;

/** A read of trades together with their quotes, of which there are five times as many. */
public abstract class PairSuite extends ReadSuite {
    private @Nullable Dataset quotes;

    @TearDown
    public void closeQuotes() throws SQLException {
        requireNonNull(quotes).close();
    }

    protected final Dataset quotes() throws IOException {
        try {
            if (quotes == null) {
                quotes = new Dataset(workload + "-quotes", data().workload().quotes());
            }
            return quotes;
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
