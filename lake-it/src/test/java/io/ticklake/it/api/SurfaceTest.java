package io.ticklake.it.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Filter;
import io.ticklake.Meter;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Importer;
import io.ticklake.it.Project;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the public types show can be kept for ever. */
class SurfaceTest {
    private static final List<String> MODULES =
            List.of("lake-core", "lake-objectstore", "lake-engine", "lake-import", "lake-market", "lake-iceberg");
    private static final List<Class<?>> API = new ArrayList<>();

    @BeforeAll
    static void findPublicTypes() throws IOException, ClassNotFoundException {
        for (String module : MODULES) {
            Path sources = Project.ROOT.resolve(module + "/src/main/java");
            try (Stream<Path> files = Files.walk(sources)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    String name = sources.relativize(file)
                            .toString()
                            .replaceAll("[/\\\\]", ".")
                            .replace(".java", "");
                    if (!name.contains(".internal.") && !name.endsWith("-info")) {
                        Stream.of(Class.forName(name).getNestMembers())
                                .filter(type -> Modifier.isPublic(type.getModifiers()))
                                .forEach(API::add);
                    }
                }
            }
        }
        assertThat(API).contains(Filter.class, Stores.class, TickLake.class, Importer.class);
    }

    @Test
    void noSignatureNamesAnInternalType() {
        assertThat(API.stream().flatMap(SurfaceTest::signatures))
                .noneMatch(signature -> signature.contains("io.ticklake") && signature.contains(".internal."));
    }

    @Test
    void onlyRecordsErrorsAndTheMeterHavePublicConstructors() {
        assertThat(API)
                .filteredOn(type -> type.getConstructors().length > 0)
                .allMatch(type -> type.isRecord() || Throwable.class.isAssignableFrom(type) || type == Meter.class);
    }

    private static Stream<String> signatures(Class<?> type) {
        return Stream.of(
                        Stream.of(type.getMethods()).map(Executable::toGenericString),
                        Stream.of(type.getConstructors()).map(Executable::toGenericString),
                        Stream.of(type.getFields()).map(Field::toGenericString),
                        Stream.of(type.getGenericInterfaces()).map(Type::getTypeName),
                        Stream.ofNullable(type.getGenericSuperclass()).map(Type::getTypeName))
                .flatMap(signatures -> signatures);
    }
}
