package io.ticklake.it.compat;

import io.ticklake.it.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the last release promised, as text in {@code lake-it/compat}. {@code lake-it/compat/renew} rewrites it. */
final class Baseline {
    static final Path FOLDER = Project.ROOT.resolve("lake-it/compat");

    private Baseline() {}

    /** The text of a baseline. While baselines are renewed, {@code current} replaces it first. */
    static String read(String name, String current) throws IOException {
        if (Boolean.getBoolean("ticklake.renewBaselines")) {
            Files.writeString(FOLDER.resolve(name), current);
        }
        return Files.readString(FOLDER.resolve(name)).replace("\r\n", "\n");
    }
}
