package io.ticklake.cli;

import io.ticklake.Lake;
import io.ticklake.Usage;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.export.internal.OutputPath;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What all commands on a lake share: opening a lake, turning a failure into one message, and {@code --stats}. */
@Command(sortOptions = false, abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class LakeCommand implements Callable<Integer> {
    /** Lists these options after a command's own. */
    private static final int COMMON = 100;

    static final long DEFAULT_CACHE_BYTES = 10L << 30;

    @Spec
    CommandSpec command;

    @Option(
            order = COMMON + 1,
            names = "--memory",
            paramLabel = "SIZE",
            description = "The memory budget, such as 256m.")
    Converters.@Nullable Bytes memory;

    @Option(
            order = COMMON + 2,
            names = "--threads",
            paramLabel = "N",
            description = "Threads to use; by default one for each core.")
    @Nullable
    Integer threads;

    @Option(order = COMMON + 3, names = "--temp-dir", paramLabel = "DIR", description = "Where large writes spill.")
    @Nullable
    Path tempDir;

    @Option(
            order = COMMON + 4,
            names = "--cache",
            paramLabel = "DIR",
            description = "Keep the data that is read in this folder.")
    @Nullable
    Path cache;

    @Option(
            order = COMMON + 5,
            names = "--cache-size",
            paramLabel = "SIZE",
            description = "The most that the cache holds; 10g by default.")
    Converters.Bytes cacheSize = new Converters.Bytes(DEFAULT_CACHE_BYTES);

    @Option(
            order = COMMON + 6,
            names = "--stats",
            description = "End standard error with a JSON line of rows, requests, bytes and time.")
    boolean stats;

    private final Map<String, Lake> lakes = new HashMap<>();
    private final List<ObjectStore> stores = new ArrayList<>();
    private boolean failed;

    /** The path or URI of the lake. */
    abstract String lakeLocation();

    /** Does the command's work, and returns the number of rows that it read or wrote. */
    abstract long run(Lake lake);

    /** Refuses an output that is among the command's inputs other than its tables. */
    void requireApartFromInputs(OutputPath output) {}

    /** Whether all its output is the rows of one source, as {@code --output arrow} needs. */
    boolean printsTicks() {
        return false;
    }

    /** Whether it prints a {@link Result} for each table that it changes. */
    boolean printsResults() {
        return false;
    }

    @Override
    public final Integer call() {
        try {
            int exitCode = ExitCodes.of(command, this::runAndReport);
            return failed ? Main.FAILURE : exitCode;
        } finally {
            lakes.values().forEach(Lake::close);
            stores.forEach(ObjectStore::close);
        }
    }

    /** The lake at a path or URI, which stays open until the command ends. Its tables need not all be in one. */
    final Lake lakeAt(String location) {
        return lakes.computeIfAbsent(location, place -> {
            LakeOptions options = UsageException.checking(this::options);
            ObjectStore store = store(place);
            stores.add(store);
            return TickLake.open(store, options);
        });
    }

    final Console console() {
        return Console.of(command);
    }

    /** Tells of a failure that does not stop the command, which will exit with 1. */
    final void fail(String message) {
        console().error(message);
        failed = true;
    }

    private void runAndReport() {
        long start = System.nanoTime();
        checkOutput();
        long rows = run(lakeAt(lakeLocation()));
        if (stats) {
            Usage usage =
                    lakes.values().stream().map(Lake::usage).reduce(Usage::plus).orElseThrow();
            console().tell(statsLine(rows, usage, (System.nanoTime() - start) / 1_000_000));
        }
    }

    /** Checks {@code --output}, and {@code --out} against every table among the arguments, before any work is done. */
    private void checkOutput() {
        for (CommandSpec mixin : command.mixins().values()) {
            if (mixin.userObject() instanceof Output output) {
                if (!printsTicks()) {
                    output.requireFitForList();
                }
                if (printsResults()) {
                    Result.requireFit(output);
                }
                output.path().ifPresent(path -> {
                    tables().forEach(table -> path.requireApartFrom(table.location()));
                    requireApartFromInputs(path);
                });
            }
        }
    }

    private Stream<TableRef> tables() {
        return command.positionalParameters().stream()
                .map(argument -> argument.<Object>getValue())
                .flatMap(value -> value instanceof List<?> several ? several.stream() : Stream.ofNullable(value))
                .filter(TableRef.class::isInstance)
                .map(TableRef.class::cast);
    }

    /** The options of every lake that the command opens. */
    LakeOptions options() {
        LakeOptions options = LakeOptions.defaults();
        options = memory == null ? options : options.memoryBytes(memory.value());
        options = threads == null ? options : options.threads(threads);
        return tempDir == null ? options : options.tempDir(tempDir);
    }

    private ObjectStore store(String location) {
        ObjectStore store = Stores.open(location);
        return cache == null ? store : Stores.cached(store, cache, cacheSize.value());
    }

    private static String statsLine(long rows, Usage usage, long millis) {
        return String.format(
                Locale.ROOT,
                "{\"rows\":%d,\"gets\":%d,\"puts\":%d,\"lists\":%d,\"bytesRead\":%d,\"bytesWritten\":%d,"
                        + "\"dataBytesRead\":%d,\"usd\":%s,\"millis\":%d,"
                        + "\"replayCacheHits\":%d,\"replayCacheMisses\":%d}",
                rows,
                usage.gets(),
                usage.puts(),
                usage.lists(),
                usage.bytesRead(),
                usage.bytesWritten(),
                usage.dataBytesRead(),
                Words.usd(usage).toPlainString(),
                millis,
                usage.replayCacheHits(),
                usage.replayCacheMisses());
    }
}
