package io.ticklake.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Markdown file with generated blocks, each between two comments. Its charts go into the folder of its own name. */
record Page(Path file) {
    private static final String END = "<!-- end -->";

    /** Rewrites one block, and leaves the rest of the page as it is. */
    void replace(String name, Block block) throws IOException {
        String page = Files.readString(file);
        String marker = "<!-- generated: " + name + " -->\n";
        if (!page.contains(marker)) {
            throw new IllegalStateException(file + " has no " + marker);
        }
        for (Chart chart : block.charts()) {
            Path image = file.resolveSibling(chart.path());
            Files.createDirectories(image.getParent());
            chart.save(image);
        }
        int start = page.indexOf(marker) + marker.length();
        Files.writeString(
                file, page.substring(0, start) + block.markdown() + "\n" + page.substring(page.indexOf(END, start)));
    }
}
