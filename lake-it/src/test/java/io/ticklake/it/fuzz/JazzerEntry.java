package io.ticklake.it.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Jazzer calls, by these names. */
public final class JazzerEntry {
    private static Target target;

    private JazzerEntry() {}

    /** Takes a target's name, and the folder for its seeds. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        target = Target.named(arguments[0]);
        int number = 0;
        for (byte[] seed : target.seeds()) {
            Files.write(Path.of(arguments[1], "seed-" + number++), seed);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        target.readOrRefuse(input);
    }
}
