package io.ticklake.it.compat;

import io.ticklake.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the baselines for {@code lake-it/compat/renew}, which runs it on a release's jar with no test library. */
final class Renewal {
    private Renewal() {}

    /** Takes a folder with that release's pages and example programs. */
    public static void main(String[] args) throws IOException {
        ShownNames manual = new ShownNames();
        try (Stream<Path> files = Files.walk(Path.of(args[0]))) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(".md")) {
                    manual.addPage(Files.readString(file));
                } else if (file.toString().endsWith(".java")) {
                    manual.addProgram(Files.readString(file));
                }
            }
        }
        new Api(Main.class.getClassLoader()).shownBy(manual).write(Api.BASELINE);
        new Commands(CommandSpec.forAnnotatedObject(Main.class)).shownBy(manual).write(Commands.BASELINE);
    }
}
