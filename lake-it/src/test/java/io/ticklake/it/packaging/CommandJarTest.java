package io.ticklake.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.cli.Main;
import io.ticklake.it.Programs;
import io.ticklake.it.Project;
import io.ticklake.testservers.JavaProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code ticklake.jar} needs no other file and no JVM flag. */
class CommandJarTest {
    private Path jar;
    private String table;
    private String arrowFile;

    @BeforeEach
    void importATick(@TempDir Path folder) throws IOException {
        jar = Jars.of("lake-cli").resolveSibling("ticklake.jar");
        table = folder.resolve("trades").toString();
        arrowFile = folder.resolve("out.arrow").toString();
        Path csv = Files.writeString(folder.resolve("a.csv"), "ts,symbol,price\n2025-03-14T13:30:00Z,BAGO,1.5\n");
        assertThat(Main.run(
                        OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), "import", table, "" + csv))
                .isZero();
    }

    /** Of all commands, only those with an Arrow file need {@code java.nio} opened. */
    @ParameterizedTest
    @EnumSource
    void itsManifestOpensWhatArrowFilesNeed(Jdk jdk) throws Exception {
        Programs.run(jdk.java("-XX:TieredStopAtLevel=1", "-jar", jar.toString(), "replay", table, "--out", arrowFile));
        assertThat(Path.of(arrowFile))
                .content(StandardCharsets.ISO_8859_1)
                .startsWith("ARROW1")
                .endsWith("ARROW1");
    }

    @Test
    void withoutTheManifestOneMessageNamesTheFlag() throws Exception {
        try (JavaProcess process =
                new JavaProcess(jar.toString(), Main.class, Map.of(), "replay", table, "--out", arrowFile)) {
            JavaProcess.Result result = process.await();
            assertThat(result.exitCode()).isOne();
            assertThat(result.err()).hasLineCount(1).contains("--add-opens=java.base/java.nio=ALL-UNNAMED");
        }
    }

    @Test
    void onlyAnIcebergExportLoadsIceberg() throws Exception {
        assertThat(classesLoadedBy("describe")).doesNotContain("org.apache.iceberg.", "org.apache.avro.");
        assertThat(classesLoadedBy("iceberg")).contains("org.apache.iceberg.", "v1.metadata.json");
    }

    @Test
    void onlyAPictureLoadsTheChartingLibrary(@TempDir Path folder) throws Exception {
        assertThat(classesLoadedBy("bars")).doesNotContain("org.jfree.", "java.awt.");
        assertThat(classesLoadedBy("bars", "--out", folder.resolve("a.png").toString()))
                .contains("org.jfree.");
    }

    @Test
    void ourLicenceComesFirst() throws IOException {
        String ours = Files.readString(Project.ROOT.resolve("LICENSE"));
        assertThat(Jars.text(jar, "LICENSE")).startsWith(ours);
        assertThat(Jars.text(jar, "META-INF/LICENSE")).startsWith(ours);
    }

    @Test
    void itKeepsItsLibrariesLicencesNoticesAndServices() throws IOException {
        assertThat(Jars.text(jar, "META-INF/LICENSE") + Jars.text(jar, "META-INF/LICENSE.txt"))
                .contains("Apache License", "QOS.ch");
        assertThat(Jars.text(jar, "META-INF/NOTICE") + Jars.text(jar, "META-INF/NOTICE.txt"))
                .contains("Jackson", "Arrow", "AWS SDK");
        assertThat(Jars.text(jar, "META-INF/LICENSE-jfreechart.txt")).contains("GNU LESSER GENERAL PUBLIC LICENSE");
        assertThat(Jars.text(jar, "NOTICE")).contains("Apache Iceberg");
        assertThat(Jars.text(jar, "META-INF/services/org.slf4j.spi.SLF4JServiceProvider"))
                .containsOnlyOnce("NOPServiceProvider");
        assertThat(Jars.entries(jar)).noneMatch(entry -> entry.matches("(.*/)?module-info.class|org/apache/hadoop/.*"));
    }

    private String classesLoadedBy(String command, String... options) throws Exception {
        List<String> arguments = new ArrayList<>(
                List.of("-XX:TieredStopAtLevel=1", "-Xlog:class+load", "-jar", jar.toString(), command, table));
        arguments.addAll(List.of(options));
        return Programs.run(Programs.java(arguments.toArray(String[]::new)));
    }
}
