package io.ticklake.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.it.Project;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Code written or compiled against the last release still works. The baseline is that release's API as {@link Stubs},
 * which japicmp compares with today's. Additions pass, but for an abstract method in an existing type.
 */
class ApiTest {
    private static final List<String> PUBLIC_PACKAGES = List.of(
            "io.ticklake", "io.ticklake.engine", "io.ticklake.error", "io.ticklake.importer", "io.ticklake.store");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    static Path folder;

    private static String current;
    private static JApiCmpArchive currentJar;

    @BeforeAll
    static void printCurrentApi() throws Exception {
        StringBuilder api = new StringBuilder();
        for (String name : PUBLIC_PACKAGES) {
            api.append(Stubs.of(name, typesOf(name)));
        }
        current = api.toString().strip() + "\n";
        currentJar = jarOf(current);
    }

    @Test
    void keepsWhatTheBaselinePromises() throws IOException {
        assertThat(breaksSince(Baseline.read("api.txt", current))).isEmpty();
    }

    @Test
    void mentionsNoInternalType() {
        assertThat(current.lines().filter(line -> line.contains(".internal."))).isEmpty();
    }

    @Test
    void aRemovedMethodOrTypeIsFound() throws IOException {
        String older = current.replace("public interface Table {", """
                public enum Gone {}
                public interface Table {
                    void shuffle();
                """);
        assertThat(breaksSince(older)).contains("REMOVED METHOD", "shuffle()", "REMOVED ENUM", "Gone");
    }

    /** japicmp's report of what is incompatible, in source or in binary; or empty. */
    private static String breaksSince(String baseline) throws IOException {
        JarArchiveComparatorOptions comparison = new JarArchiveComparatorOptions();
        comparison.setAccessModifier(AccessModifier.PROTECTED);
        List<JApiClass> broken =
                new ArrayList<>(new JarArchiveComparator(comparison).compare(jarOf(baseline), currentJar));
        broken.removeIf(type -> type.isBinaryCompatible() && type.isSourceCompatible());
        Options report = Options.newDefault();
        report.setOutputOnlyModifications(true);
        return broken.isEmpty() ? "" : new StdoutOutputGenerator(report, broken).generate();
    }

    private static List<Class<?>> typesOf(String packageName) throws Exception {
        List<Class<?>> types = new ArrayList<>();
        for (String module : List.of("lake-core", "lake-objectstore", "lake-engine", "lake-import")) {
            File sources = Project.ROOT
                    .resolve(module + "/src/main/java/" + packageName.replace('.', '/'))
                    .toFile();
            for (String file : sources.exists() ? sources.list() : new String[0]) {
                if (file.matches("[A-Z]\\w*\\.java")) {
                    types.add(Class.forName(packageName + "." + file.replace(".java", "")));
                }
            }
        }
        types.removeIf(type -> !Stubs.isVisible(type.getModifiers()));
        assertThat(types).as(packageName).isNotEmpty();
        return types;
    }

    private static JApiCmpArchive jarOf(String stubs) throws IOException {
        Path classes = Files.createTempDirectory(folder, "api");
        List<JavaFileObject> units =
                Stream.of(stubs.split("(?m)^(?=package )")).map(ApiTest::unit).toList();
        StringWriter messages = new StringWriter();
        List<String> options = List.of("--release", "17", "-proc:none", "-cp", CLASS_PATH, "-d", classes.toString());
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .getTask(messages, null, null, options, null, units)
                        .call())
                .withFailMessage(messages::toString)
                .isTrue();
        String jar = classes + ".jar";
        assertThat(java.util.spi.ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "cf", jar, "-C", classes.toString(), "."))
                .isZero();
        return new JApiCmpArchive(new File(jar), "0");
    }

    /** A whole package: unlike a file, it may hold many public types. */
    private static JavaFileObject unit(String source) {
        URI name = URI.create("stubs:/" + source.substring("package ".length(), source.indexOf(';')));
        return new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.endsWith("-info");
            }
        };
    }
}
