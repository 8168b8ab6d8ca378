package io.ticklake.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs the everyday commands once, on a few ticks in the folder that is its argument. The launcher keeps the classes that
 * this loads in a class-data archive, from which later commands start faster.
 */
public final class Training {
    private static final List<String> COMMANDS = List.of(
            "import DIR/lake/imported DIR/ticks.csv --session America/New_York",
            "generate DIR/lake/trades --workload month --sessions 1",
            "replay DIR/lake/trades --limit 3",
            "replay DIR/lake/trades --output none",
            "replay DIR/lake/trades --output none --replay-cache DIR/cache",
            "replay DIR/lake/trades --symbols BAGO --from 2025-03-03 --to 2025-03-04 --limit 3 --output csv",
            "scan DIR/lake/trades --where size>400 --columns ts,price --output none --stats",
            "scan DIR/lake/imported --with value=price*size --output jsonl",
            "bars DIR/lake/imported --every 1m",
            "asof DIR/lake/imported DIR/lake/imported",
            "describe DIR/lake/trades",
            "history DIR/lake/trades",
            "symbols DIR/lake/imported",
            "replay --help");

    private Training() {}

    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args[0], "ticks.csv"), "time,symbol,price,size\n2025-03-14T13:30:00Z,A,1.5,100\n");
        for (String command : COMMANDS) {
            String[] words = Stream.of(command.split(" ", -1))
                    .map(word -> word.replace("DIR", args[0]))
                    .toArray(String[]::new);
            if (Main.run(OutputStream.nullOutputStream(), System.err, words) != 0) {
                throw new IllegalStateException("'ticklake " + command + "' failed");
            }
        }
    }
}
