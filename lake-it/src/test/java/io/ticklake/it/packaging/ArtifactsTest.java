package io.ticklake.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.it.Project;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is published, under which names, and with what beside it. */
class ArtifactsTest {
    @ParameterizedTest
    @CsvSource({
        "lake-core, io.ticklake",
        "lake-objectstore, io.ticklake.store",
        "lake-parquet, io.ticklake.parquet",
        "lake-txlog, io.ticklake.txlog",
        "lake-engine, io.ticklake.engine",
        "lake-import, io.ticklake.importer",
        "lake-market, io.ticklake.market",
        "lake-iceberg, io.ticklake.iceberg",
        "lake-cli, io.ticklake.cli"
    })
    void aJarHasItsModuleNameLicenceAndSources(String module, String name) throws IOException {
        assertThat(ModuleFinder.of(Jars.of(module)).find(name)).isPresent();
        assertThat(Jars.text(Jars.of(module), "META-INF/LICENSE"))
                .isEqualTo(Files.readString(Project.ROOT.resolve("LICENSE")));
        assertThat(Jars.entries(Jars.of(module, "sources")))
                .anyMatch(entry -> entry.startsWith(name.replace('.', '/')) && entry.endsWith(".java"));
    }

    @ParameterizedTest
    @CsvSource({
        "lake-core, io/ticklake/Table.html",
        "lake-objectstore, io/ticklake/store/Stores.html",
        "lake-engine, io/ticklake/engine/TickLake.html",
        "lake-import, io/ticklake/importer/Importer.html",
        "lake-market, io/ticklake/market/Books.html",
        "lake-iceberg, io/ticklake/iceberg/Iceberg.html"
    })
    @EnabledIfSystemProperty(named = "ticklake.javadoc", matches = "true", disabledReason = "run with -Pjavadoc")
    void javadocCoversOnlyThePublicPackages(String module, String page) throws IOException {
        assertThat(Jars.entries(Jars.of(module, "javadoc")))
                .contains(page)
                .noneMatch(entry -> entry.contains("/internal/"));
    }

    @Test
    void theBomListsExactlyTheModulesThatAreInstalled() throws IOException {
        List<String> installed = new ArrayList<>();
        for (String module : valuesIn("pom.xml", "module")) {
            String pom = module.endsWith(".xml") ? module : module + "/pom.xml";
            if (!valuesIn(pom, "unpublished|maven.install.skip").contains("true")) {
                installed.add(module);
            }
        }
        assertThat(valuesIn("lake-bom/pom.xml", "artifactId"))
                .filteredOn(name -> name.startsWith("lake-"))
                .containsExactlyInAnyOrderElementsOf(installed);
    }

    private static List<String> valuesIn(String pom, String elements) throws IOException {
        return Pattern.compile("<(?:" + elements + ")>([^<]*)<")
                .matcher(Files.readString(Project.ROOT.resolve(pom)))
                .results()
                .map(value -> value.group(1))
                .toList();
    }
}
