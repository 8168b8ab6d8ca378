package io.ticklake.bench.replay;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.speed.ReplaySuite;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/**
 * Counts JFR's samples of a replay by stage. Its arguments are a lake's folder and the milliseconds to warm up for, and
 * then to record for. One thread does all the work, as JFR samples only one thread in native code at a time.
 */
public final class ReplayProfile {
    /** A sample belongs to its innermost frame that has a stage, and that to the first stage whose classes match. */
    public enum Stage {
        FILE_READS("io.ticklake.store."),
        DECOMPRESSION("io.ticklake.parquet.internal.format.Codecs"),
        DECODING("io.ticklake.parquet."),
        CURSOR(
                "io.ticklake.bench.speed.",
                "io.ticklake.engine.internal.replay.ReplayCursor",
                "io.ticklake.engine.internal.replay.CursorField",
                "io.ticklake.engine.internal.replay.ColumnView"),
        MERGING("io.ticklake.engine.internal.sort.", "io.ticklake.engine.internal.replay."),
        OTHER();

        private final Pattern classes;

        Stage(String... prefixes) {
            classes = Pattern.compile(
                    Stream.of(prefixes).map(Pattern::quote).collect(Collectors.joining("|", "(", ").*")));
        }

        private static Stage of(RecordedEvent sample) {
            return sample.getStackTrace().getFrames().stream()
                    .map(frame -> frame.getMethod().getType().getName())
                    .flatMap(name -> Stream.of(values())
                            .filter(stage -> stage != OTHER
                                    && stage.classes.matcher(name).matches()))
                    .findFirst()
                    .orElse(OTHER);
        }
    }

    private ReplayProfile() {}

    public static void main(String[] args) throws IOException {
        Duration length = Duration.ofMillis(Long.parseLong(args[1]));
        Path file = Files.createTempFile("replay", ".jfr");
        try (Lake lake = TickLake.open(args[0], LakeOptions.defaults().threads(1));
                Recording recording = new Recording()) {
            Scan ticks = lake.table(Dataset.TABLE).scan();
            repeat(ticks, length);
            recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(1));
            recording.enable("jdk.NativeMethodSample").withPeriod(Duration.ofMillis(1));
            recording.start();
            repeat(ticks, length);
            recording.stop();
            recording.dump(file);
            RecordingFile.readAllEvents(file).stream()
                    .filter(sample ->
                            "main".equals(sample.getThread("sampledThread").getJavaName()))
                    .collect(Collectors.groupingBy(Stage::of, Collectors.counting()))
                    .forEach((stage, samples) -> System.out.println(stage + "=" + samples));
        } finally {
            Files.delete(file);
        }
    }

    private static void repeat(Scan ticks, Duration length) {
        long start = System.nanoTime();
        long sum = 0;
        while (System.nanoTime() - start < length.toNanos()) {
            sum += ReplaySuite.touch(ticks, "price", "size");
        }
        System.out.println("result=" + sum);
    }
}
