package io.ticklake.bench.speed;

import static java.util.Objects.requireNonNull;

import io.ticklake.bench.Dataset;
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

    @Override
    protected void prepare() throws SQLException, IOException {
        super.prepare();
        quotes = Dataset.quotesOf(workload, sessions);
    }

    protected final Dataset quotes() {
        return requireNonNull(quotes);
    }
}
