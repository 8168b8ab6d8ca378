package io.ticklake.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.bench.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.openjdk.jmh.util.ListStatistics;

/** Whole commands, each version's through its own {@code ticklake} script and on its own table. */
final class LauncherSection {
    /** Where lake-bench/report lays out the release's sources and jar. */
    private static final Path RELEASE_SCRIPT = Path.of("lake-bench", "target", "release", "ticklake");

    /** What follows {@code replay TABLE}, and how often a fork runs it. */
    private record Command(String name, String options, int runs, double target) {}

    private static final List<Command> COMMANDS = List.of(
            new Command("Print three ticks", "--limit 3", 3, 1.4),
            new Command("A whole replay", "--output none", 1, 1.4),
            new Command("Print a million ticks as CSV", "--limit 1000000 --output csv", 1, Ratios.NO_TARGET));

    private LauncherSection() {}

    static void write(Bench bench, Block block) throws IOException, InterruptedException, SQLException {
        if (ReleaseSections.skipped(block)) {
            return;
        }
        Path table = bench.folderOf("quarter").resolve(Dataset.TABLE);
        Path releasesTable = Path.of(requireNonNull(Bench.program(Jvm.RELEASE.command(
                                List.of(),
                                Tables.class,
                                bench.quick() ? List.of("month", "1") : List.of("quarter", "0")))
                        .getProperty("0")))
                .resolve(Dataset.TABLE);
        Path script = Path.of("ticklake").toAbsolutePath();
        // This also has each script build what it keeps.
        String expected = outputOf(RELEASE_SCRIPT, releasesTable);
        String found = outputOf(script, table);
        if (!found.equals(expected) || found.isBlank()) {
            throw new IllegalStateException("Today's command prints " + found + ", and the release's " + expected);
        }
        List<Command> commands =
                bench.quick() ? List.of(new Command("Print three ticks", "--limit 3", 1, Ratios.NO_TARGET)) : COMMANDS;
        Contender today = contender(script, table, commands);
        Contender release = contender(RELEASE_SCRIPT, releasesTable, commands);
        bench.race(List.of(today, release));
        Ratios ratios = Ratios.speedUps(block, "Release", "Today");
        commands.forEach(command -> ratios.add(command.name, release, today, command.target));
    }

    private static Contender contender(Path script, Path table, List<Command> commands) {
        return new Contender(commands.stream().map(Command::name).toList(), checked -> {
            Properties samples = new Properties();
            for (Command command : commands) {
                ListStatistics millis = new ListStatistics();
                while (millis.getN() < command.runs) {
                    long start = System.nanoTime();
                    finish(replay(script, table, command.options)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start());
                    millis.addValue((System.nanoTime() - start) / 1e6);
                }
                samples.setProperty(
                        commands.indexOf(command) + "." + Contender.MILLIS, String.valueOf(millis.getPercentile(50)));
            }
            return samples;
        });
    }

    private static String outputOf(Path script, Path table) throws IOException, InterruptedException {
        Process process = replay(script, table, "--limit 100 --output csv").start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        finish(process);
        return output;
    }

    private static ProcessBuilder replay(Path script, Path table, String options) {
        List<String> command = new ArrayList<>(List.of(script.toString(), "replay", table.toString()));
        command.addAll(List.of(options.split(" ", -1)));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    private static void finish(Process process) throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw new IOException("ticklake exited with " + process.exitValue());
        }
    }
}
