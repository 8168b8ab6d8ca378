package io.ticklake.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the sections go: the manual's page and the README for users, and the report for the rest. */
record Pages(Page manual, Page readme, Page report) {
    static Pages real() {
        return new Pages(
                new Page(Path.of("docs", "benchmarks.md")),
                new Page(Path.of("README.md")),
                new Page(Path.of("lake-bench", "target", "report.md")));
    }

    /** Pages in a folder, so that the real ones stay as they are. */
    static Pages copiedTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        return new Pages(
                real().manual.copiedTo(folder), real().readme.copiedTo(folder), new Page(folder.resolve("report.md")));
    }

    void publish(String section, Block block) throws IOException {
        manual.replace(section, block);
        Block summary = block.summary();
        if (summary != null) {
            readme.replace(section, summary);
        }
    }

    void report(String section, Block block) throws IOException {
        report.addIfMissing(section);
        report.replace(section, block);
    }

    @Override
    public String toString() {
        return manual.file() + ", " + readme.file() + " and " + report.file();
    }
}
