package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.cli.Main;
import io.ticklake.testservers.JavaProcess;
import io.ticklake.testservers.JavaProcess.Result;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Commands that run one after another in a JVM of their own, because endpoints come from the environment. Once the command
 * line is packaged, that JVM has only {@code ticklake.jar} and this class.
 */
final class Script {
    private static final String END_OF_COMMAND = ";";

    private final List<String> words = new ArrayList<>();
    private final Path folder;
    private int commands;

    Script(Path folder) {
        this.folder = folder;
    }

    /** Adds a command, and returns its number. */
    int add(Object... command) {
        Stream.of(command).map(Object::toString).forEach(words::add);
        words.add(END_OF_COMMAND);
        return commands++;
    }

    /** How each command ended. Nothing, such as an SDK's logger, may print past the command's own streams. */
    List<Result> run(Map<String, String> environment) throws Exception {
        String[] args =
                Stream.concat(Stream.of(folder.toString()), words.stream()).toArray(String[]::new);
        try (JavaProcess process = new JavaProcess(classPath(), Runner.class, environment, args)) {
            assertThat(process.await()).isEqualTo(new Result(0, "", ""));
        }
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < commands; i++) {
            results.add(new Result(
                    Integer.parseInt(Files.readString(folder.resolve(i + ".exit"))),
                    Files.readString(folder.resolve(i + ".out")),
                    Files.readString(folder.resolve(i + ".err"))));
        }
        return results;
    }

    /** A build that stops at the test phase has made no jar, and an older one may lie around. */
    static String classPath() throws URISyntaxException {
        Path commandLine = homeOf(Main.class);
        return Files.isDirectory(commandLine)
                ? System.getProperty("java.class.path")
                : commandLine.resolveSibling("ticklake.jar") + File.pathSeparator + homeOf(Runner.class);
    }

    private static Path homeOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    static final class Runner {
        private Runner() {}

        public static void main(String[] args) throws IOException {
            Path folder = Path.of(args[0]);
            List<String> rest = List.of(args).subList(1, args.length);
            for (int i = 0; !rest.isEmpty(); i++) {
                int end = rest.indexOf(END_OF_COMMAND);
                try (OutputStream out = Files.newOutputStream(folder.resolve(i + ".out"));
                        OutputStream err = Files.newOutputStream(folder.resolve(i + ".err"))) {
                    int exit = Main.run(out, err, rest.subList(0, end).toArray(String[]::new));
                    Files.writeString(folder.resolve(i + ".exit"), Integer.toString(exit));
                }
                rest = rest.subList(end + 1, rest.size());
            }
        }
    }
}
