package io.ticklake.it.packaging;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.ticklake.it.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The modules depend on each other in one direction, and each package belongs to one of them. */
class ArchitectureTest {
    /** What each module of the product may use. Examples, benchmarks and tests may use all. */
    private static final Map<String, Set<String>> ARROWS = Map.of(
            "lake-core",
            Set.of(),
            "lake-objectstore",
            Set.of("lake-core"),
            "lake-parquet",
            Set.of("lake-core", "lake-objectstore"),
            "lake-txlog",
            Set.of("lake-core", "lake-objectstore", "lake-parquet"),
            "lake-engine",
            Set.of("lake-core", "lake-objectstore", "lake-parquet", "lake-txlog"),
            "lake-import",
            Set.of("lake-core", "lake-objectstore", "lake-parquet", "lake-txlog", "lake-engine", "lake-market"),
            "lake-market",
            Set.of("lake-core", "lake-engine"),
            "lake-iceberg",
            Set.of("lake-core", "lake-objectstore", "lake-parquet", "lake-txlog", "lake-engine"),
            "lake-cli",
            Set.of("lake-core", "lake-objectstore", "lake-engine", "lake-import", "lake-market", "lake-iceberg"));

    private static final Map<String, Set<String>> MODULES_BY_PACKAGE = new TreeMap<>();
    private static JavaClasses product;

    @BeforeAll
    static void load() throws IOException {
        try (Stream<Path> modules = Files.list(Project.ROOT)) {
            for (Path sources : modules.map(module -> module.resolve("src/main/java"))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (Stream<Path> files = Files.walk(sources)) {
                    files.filter(Files::isRegularFile)
                            .forEach(file -> MODULES_BY_PACKAGE
                                    .computeIfAbsent(
                                            sources.relativize(file.getParent())
                                                    .toString()
                                                    .replaceAll("[/\\\\]", "."),
                                            name -> new TreeSet<>())
                                    .add(Project.ROOT
                                            .relativize(sources)
                                            .getName(0)
                                            .toString()));
                }
            }
        }
        product = new ClassFileImporter()
                .importPaths(ARROWS.keySet().stream()
                        .map(module -> Project.ROOT.resolve(module + "/target/classes"))
                        .toList());
    }

    @Test
    void noPackageSpansTwoModules() {
        assertThat(MODULES_BY_PACKAGE)
                .containsKey("io.ticklake")
                .allSatisfy((name, modules) -> assertThat(modules).as(name).hasSize(1));
    }

    @Test
    void arrowsPointOneWay() {
        ARROWS.forEach((module, allowed) -> noClasses()
                .that()
                .resideInAnyPackage(packagesOf(module::equals))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packagesOf(other -> !other.equals(module) && !allowed.contains(other)))
                .check(product));
    }

    @Test
    void exportAndTheGeneratorKnowNothingOfImporting() {
        noClasses()
                .that()
                .haveNameMatching("io\\.ticklake\\.(export\\.|generator\\.|importer\\.(Export|Workload)\\b).*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.ticklake.importer.internal..")
                .check(product);
    }

    /**
     * A package of the API and the internals behind it need each other: it delegates to them, and they take its types. So the
     * rule holds among the API's packages, and among the internal ones.
     */
    @Test
    void noPackagesFormACycle() {
        for (boolean internal : List.of(true, false)) {
            slices().matching("io.(**)")
                    .should()
                    .beFreeOfCycles()
                    .check(product.that(DescribedPredicate.describe(
                            internal ? "internal" : "of the API",
                            type -> type.getPackageName().contains(".internal") == internal)));
        }
    }

    @Test
    void onlyTheTableScanOfAPlanReadsFiles() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..internal.plan",
                        "..internal.series",
                        "..internal.bars",
                        "..internal.asof",
                        "..internal.quotes")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.ticklake.store..", "io.ticklake.parquet..", "io.ticklake.txlog..", "..internal.replay")
                .check(product);
    }

    @Test
    void theCoreDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage(packagesOf("lake-core"::equals))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.net..")
                .check(product);
    }

    @Test
    void theLibraryNeverPrintsOrAsksForTheDefaultZone() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packagesOf("lake-cli"::equals))
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(ZoneId.class, "systemDefault")
                .check(product);
    }

    private static String[] packagesOf(java.util.function.Predicate<String> module) {
        return MODULES_BY_PACKAGE.entrySet().stream()
                .filter(entry -> entry.getValue().stream().anyMatch(module))
                .map(Map.Entry::getKey)
                .toArray(String[]::new);
    }
}
