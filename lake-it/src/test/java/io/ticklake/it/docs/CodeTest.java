package io.ticklake.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import io.ticklake.it.Project;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every Java block of the manual compiles. One that declares a public class must stand alone. Any other is the body of
 * a method in {@code docs/Fragment.txt}, whose imports and variables it may use or hide with its own. There,
 * <code>{ ... }</code> is an empty block, and the line before the fence can declare more:
 * {@code <!-- given: ArrowReader monday, tuesday; -->}.
 */
class CodeTest {
    private static final Pattern BLOCK =
            Pattern.compile("(?ms)(?:^ *<!-- given:([^\n]*?)-->\\s*)?^ *```java\\R(.*?)^ *```");
    private static final Pattern PUBLIC_TYPE = Pattern.compile("(?m)^public (?:final )?(?:class|record) (\\w+)");
    private static final Pattern IMPORT = Pattern.compile("(?m)^ *import [^;]+;");

    @Test
    void compiles() throws IOException {
        assertThat(errors(Manual.pages())).isEmpty();
    }

    @Test
    void aWrongCallIsFoundOnItsLine(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("a.md"), """
                <!-- given: String name; -->
                ```java
                import java.util.zip.CRC32;
                try (Transaction trades = lake.table(name).begin()) { ... }
                trades.shuffle(new CRC32());
                ```
                """);
        assertThat(errors(List.of(page))).singleElement().asString().contains("a.md:5:", "shuffle");
    }

    private static List<String> errors(List<Path> pages) throws IOException {
        List<Block> blocks = new ArrayList<>();
        for (Path page : pages) {
            String text = Files.readString(page);
            for (MatchResult block : BLOCK.matcher(text).results().toList()) {
                String code = "\n".repeat((int)
                                text.substring(0, block.start(2)).lines().count())
                        + block.group(2);
                String name = PUBLIC_TYPE
                        .matcher(code)
                        .results()
                        .map(type -> type.group(1))
                        .findFirst()
                        .orElse(null);
                String source = name != null ? code : wrap(code, Objects.requireNonNullElse(block.group(1), ""));
                blocks.add(new Block(page, name, "package block" + blocks.size() + ";" + source));
            }
        }
        assertThat(blocks).isNotEmpty();
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        List<String> options = List.of("-proc:none", "-cp", System.getProperty("java.class.path"));
        ((JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, found, options, null, blocks)).analyze();
        return found.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .map(problem -> "%s:%d: %s%n"
                        .formatted(problem.getSource(), problem.getLineNumber(), problem.getMessage(Locale.ROOT)))
                .toList();
    }

    /** All that is added goes on one line, so that the code keeps the line numbers of its page. */
    private static String wrap(String code, String given) throws IOException {
        return IMPORT.matcher(code).results().map(MatchResult::group).collect(Collectors.joining())
                + Files.readString(Project.ROOT.resolve("lake-it/src/test/resources/docs/Fragment.txt"))
                        .replaceAll("\\R", " ")
                        .replace("GIVEN", given)
                        .replace("CODE", IMPORT.matcher(code).replaceAll("").replace("{ ... }", "{}"));
    }

    private static final class Block extends SimpleJavaFileObject {
        private final Path page;
        private final String source;

        Block(Path page, String className, String source) {
            super(URI.create("block:/" + Objects.requireNonNullElse(className, "Fragment") + ".java"), Kind.SOURCE);
            this.page = page;
            this.source = source;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
        }

        @Override
        public String toString() {
            return page.getFileName().toString();
        }
    }
}
