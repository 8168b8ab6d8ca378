package io.ticklake.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A Markdown file with generated blocks, each between two comments. Its charts go into the folder of its own name. */
record Page(Path file) {
    private static final String END = "<!-- end -->";

    Page copiedTo(Path folder) throws IOException {
        return new Page(Files.copy(file, folder.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING));
    }

    /** Gives the page a heading and an empty block of this name. The file need not exist yet. */
    void addIfMissing(String name) throws IOException {
        String page = Files.exists(file) ? Files.readString(file) : "";
        if (!page.contains(markerOf(name))) {
            Files.writeString(file, page + "## " + name + "\n\n" + markerOf(name) + END + "\n\n");
        }
    }

    /** Rewrites one block, and leaves the rest of the page as it is. */
    void replace(String name, Block block) throws IOException {
        String page = Files.readString(file);
        String marker = markerOf(name);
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

    private static String markerOf(String name) {
        return "<!-- generated: " + name + " -->\n";
    }
}
