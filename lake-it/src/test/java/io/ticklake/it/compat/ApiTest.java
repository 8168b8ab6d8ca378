package io.ticklake.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A program that follows the last release's manual still compiles and links. The other tests try the guard itself, on
 * edited copies of a small API with a manual of its own.
 */
class ApiTest {
    private static final String SMALL_API = """
            package io.ticklake.store;

            public interface Shelf extends AutoCloseable {
                static Shelf open(ObjectStore store) { return null; }
                Receipt put(String... names);
                java.util.List<String> names();
                Shelf order(Order value);
                Order order();
                void tidyUp(int passes);
                long weight();
                void shuffle();
                void close();
            }
            public record Receipt(long number, String note) {}
            public record Label(String text) {}
            public enum Order { RISING, FALLING }
            public final class FullException extends RuntimeException {}
            public final class Tools { public static void open(String door) {} }
            public interface ObjectStore { ObjectInfo find(String key); default void warm() {} }
            public record ObjectInfo(String key) {}
            """;
    private static final String SMALL_MANUAL = """
            ```java
            try (Shelf shelf = Shelf.open(store)) { // no need to shuffle
                long weight = shelf.order(order).put("a").number();
                print(new Label("b"));
            }
            ```
            `shelf.names()` lists, and `tidyUp` may throw a `FullException`. The column `weight` is in grams. Implement
            `ObjectStore`, or `open(note)` one. Never shuffle the Tools.
            """;

    @TempDir
    static Path folder;

    private static Baseline smallBaseline;

    @BeforeAll
    static void releaseTheSmallApi() throws IOException {
        try (URLClassLoader classes = compile(SMALL_API)) {
            smallBaseline = new Api(classes).shownBy(new ShownNames().addPage(SMALL_MANUAL));
        }
    }

    @Test
    void keepsWhatTheReleasesManualShows() throws IOException {
        Baseline release = Baseline.read(Api.BASELINE);
        assertThat(release.subjects()).contains("Table", "engine.TickLake", "importer.Importer", "store.ObjectStore");
        assertThat(new Api(getClass().getClassLoader()).breaks(release)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Receipt put(             | Receipt add(                       | gone: store.Shelf: store.Receipt put(String...)
            String... names          | String[] names                     | gone: store.Shelf: store.Receipt put(String...)
            List<String> names       | List<Label> names                  | gone: store.Shelf: java.util.List<String> names()
            int passes               | long passes                        | gone: store.Shelf: void tidyUp(int)
            static Shelf open        | default Shelf open                 | gone: store.Shelf: static store.Shelf open(store.ObjectStore)
            void close();            | void close() throws Exception;     | gone: store.Shelf: void close()
            extends AutoCloseable    | ''                                 | gone: store.Shelf: is a subtype of AutoCloseable
            long number              | int number                         | gone: store.Receipt: long number()
            String text              | String text, int size              | gone: store.Label: new(String)
            public record Label      | record Label                       | gone: store.Label: is a class
            RISING, FALLING          | RISING                             | gone: store.Order: static store.Order FALLING
            extends RuntimeException | extends Exception                  | gone: store.FullException: is a subtype of RuntimeException
            ObjectInfo(String key)   | ObjectInfo(String key, long bytes) | gone: store.ObjectInfo: new(String)
            default void warm() {}   | ''                                 | gone: store.ObjectStore: void warm()
            default void warm() {}   | void warm();                       | new: store.ObjectStore: requires void warm()
            default void warm()      | void cool(); default void warm()   | new: store.ObjectStore: requires void cool()
            """)
    void aChangeToWhatIsShownFails(String before, String after, String complaint) throws IOException {
        assertThat(breaksAfter(before, after)).contains(complaint);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            A method that only prose names goes       | void shuffle();          | ''
            One named like a column and variable goes | long weight();           | ''
            The getter beside a shown refinement goes | Order order();           | ''
            A type that only prose names goes         | public final class Tools | final class Tools
            An unshown component goes                 | ', String note'          | ''
            A returned record gains a component       | String note              | String note, long bytes
            An interface gains an abstract method     | void shuffle();          | void shuffle(); void paint();
            A store gains a default method            | default void warm()      | default void cool() {} default void warm()
            An enum gains a constant                  | RISING, FALLING          | RISING, LEVEL, FALLING
            """)
    void anyOtherChangePasses(String change, String before, String after) throws IOException {
        assertThat(breaksAfter(before, after)).as(change).isEmpty();
    }

    @Test
    void aCallOnATypeShowsNoOtherTypesMethod() throws IOException {
        try (URLClassLoader classes = compile(SMALL_API)) {
            assertThat(new Api(classes)
                            .shownBy(new ShownNames().addProgram("Tools tools; Shelf.open(store);"))
                            .lines())
                    .contains("store.Tools: is a class", "store.Shelf: static store.Shelf open(store.ObjectStore)")
                    .doesNotContain("store.Tools: static void open(String)");
        }
    }

    private static List<String> breaksAfter(String before, String after) throws IOException {
        assertThat(SMALL_API).containsOnlyOnce(before);
        try (URLClassLoader classes = compile(SMALL_API.replace(before, after))) {
            return new Api(classes).breaks(smallBaseline);
        }
    }

    /** Compiles a package with all of its public types in one text, and loads it apart from the real API. */
    private static URLClassLoader compile(String source) throws IOException {
        JavaFileObject unit = new SimpleJavaFileObject(URI.create("small:/api"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.endsWith("-info");
            }
        };
        Path classes = Files.createTempDirectory(folder, "api");
        StringWriter messages = new StringWriter();
        List<String> options = List.of("-proc:none", "-cp", classes.toString(), "-d", classes.toString());
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .getTask(messages, null, null, options, null, List.of(unit))
                        .call())
                .withFailMessage(messages::toString)
                .isTrue();
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    }
}
