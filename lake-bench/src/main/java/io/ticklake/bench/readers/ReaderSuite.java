package io.ticklake.bench.readers;

import static java.util.Objects.requireNonNull;

import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Suite;
import io.ticklake.bench.speed.ScanSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The scans of {@link ScanSuite} by other readers, into their own batches. Each result must have TickLake's checksum. */
@State(Scope.Benchmark)
public class ReaderSuite extends Suite {
    /** The libraries. */
    public enum Library {
        PARQUET_JAVA,
        /** It needs a log, so it reads our files whatever is asked. */
        DELTA_KERNEL,
        /** It needs Java 21 or later. */
        HARDWOOD
    }

    @Param({"PARQUET_JAVA", "DELTA_KERNEL"})
    public Library library = Library.PARQUET_JAVA;

    /** Whether to read TickLake's files, or the plain lake. */
    @Param("true")
    public boolean ours = true;

    @Param({ScanSuite.SIX, ScanSuite.THREE})
    public String columns = ScanSuite.SIX;

    @Param("quarter")
    public String workload = "quarter";

    @Param("0")
    public int sessions;

    private @Nullable PeerReader reader;
    private Path table = Path.of("");
    private List<Path> files = List.of();

    @Setup
    public void openAndCheck() throws SQLException, IOException, ReflectiveOperationException {
        reader = switch (library) {
            case PARQUET_JAVA -> new ParquetJavaReader();
            case DELTA_KERNEL -> new KernelReader();
            case HARDWOOD ->
                Class.forName("io.ticklake.bench.readers.HardwoodReader")
                        .asSubclass(PeerReader.class)
                        .getDeclaredConstructor()
                        .newInstance();
        };
        try (Dataset data = Dataset.of(workload, sessions)) {
            table = data.folder().resolve(Dataset.TABLE);
            files = data.files(ours);
            if (checksResults()) {
                Drain.requireSame(
                        library, scan(Drain.CHECKSUM), data.run(data.scan().select(names()), Drain.CHECKSUM));
            }
        }
    }

    @Benchmark
    public long time() throws IOException {
        return scan(Drain.COUNT);
    }

    @TearDown
    public void close() {
        requireNonNull(reader).close();
    }

    private long scan(Drain drain) throws IOException {
        return requireNonNull(reader).scan(table, files, names(), drain);
    }

    private List<String> names() {
        return List.of(columns.split("\\+", -1));
    }
}
