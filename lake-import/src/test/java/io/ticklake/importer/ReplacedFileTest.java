package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ticklake.Scan;
import io.ticklake.error.TickLakeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An output that exists already stays what it was, but for its content. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs modes and links")
class ReplacedFileTest extends ImportTestBase {
    private Scan scan;

    @BeforeEach
    void load() {
        importer().load(write("a.csv", tiedTicks(0, 2)));
        scan = lake.scan("ticks");
    }

    @ParameterizedTest
    @CsvSource({"x.csv,rw-------", "x.parquet,rw-rw----", "x.jsonl,r--------", "x.arrow,rw-rw-rw-"})
    void itKeepsItsMode(String name, String mode) throws IOException {
        Path file = old(name, mode);
        Export.of(scan).to(file);
        assertThat(modeOf(file)).isEqualTo(mode);
        assertThat(Files.size(file)).isGreaterThan("old".length());
    }

    @Test
    void aNewFileGetsTheUsualMode() {
        Export.of(scan).to(folder.resolve("new.csv"));
        assertThat(modeOf(folder.resolve("new.csv"))).isEqualTo(modeOf(folder.resolve("a.csv")));
    }

    @Test
    void itKeepsItsOwnerAndGroup() throws IOException {
        Path file = old("x.csv", "rw-r-----");
        assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "only root can give a file away");
        Files.setAttribute(file, "unix:uid", 4321);
        Files.setAttribute(file, "unix:gid", 8765);
        Export.of(scan).to(file);
        assertThat(Files.readAttributes(file, "unix:uid,gid"))
                .containsEntry("uid", 4321)
                .containsEntry("gid", 8765);
    }

    @Test
    void itIsPrivateWhileItIsWrittenAndAFailureLeavesTheOldOne() throws IOException {
        Path file = old("out/x.csv", "rw-------");
        List<String> modes = new ArrayList<>();
        Scan failing = scan.symbols("BAGO", "NONE").onMissingSymbols(symbols -> {
            Arrays.stream(file.getParent().toFile().listFiles()).forEach(each -> modes.add(modeOf(each.toPath())));
            throw new IllegalStateException("stop");
        });
        assertThatThrownBy(() -> Export.of(failing).to(file)).hasMessageContaining("stop");
        assertThat(modes).containsExactly("rw-------", "rw-------");
        assertThat(file.getParent().toFile().list()).containsExactly("x.csv");
        assertThat(file).hasContent("old");
    }

    @Test
    void aSymbolicLinkStaysAndItsTargetIsWritten() throws IOException {
        Path target = old("reports/monday", "rw-------");
        Path link = Files.createSymbolicLink(folder.resolve("latest.csv"), Path.of("reports/monday"));
        Path dangling = Files.createSymbolicLink(folder.resolve("next.csv"), Path.of("reports/tuesday"));
        Export.of(scan).to(link);
        Export.of(scan).to(dangling);

        assertThat(List.of(link, dangling)).allMatch(Files::isSymbolicLink);
        assertThat(Files.readAllLines(target)).hasSize(3);
        assertThat(folder.resolve("reports/tuesday")).hasSameTextualContentAs(target);
        assertThat(modeOf(target)).isEqualTo("rw-------");
    }

    @Test
    void aLinkToAFolderOrToItselfIsRefused() throws IOException {
        Path toFolder = Files.createSymbolicLink(folder.resolve("folder.csv"), folder);
        Path circle = Files.createSymbolicLink(folder.resolve("circle.csv"), Path.of("circle.csv"));
        assertThatThrownBy(() -> Export.of(scan).to(toFolder)).hasMessageContaining("name a regular file");
        assertThatThrownBy(() -> Export.of(scan).to(circle))
                .isInstanceOf(TickLakeException.class)
                .hasMessageContaining("circle");
    }

    @Test
    void aRejectFileKeepsItsModeAndItsLink() throws IOException {
        Path target = Files.setPosixFilePermissions(write("bad", ""), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("bad.csv"), target);
        importer().rejectsTo(link).load(write("b.csv", tiedTicks(2, 1) + "2025-03-14T13:30:00Z,BAGO,oops,3\n"));
        assertThat(link).isSymbolicLink();
        assertThat(target).content().contains("oops");
        assertThat(modeOf(target)).isEqualTo("rw-------");
    }

    private Path old(String name, String mode) throws IOException {
        return Files.setPosixFilePermissions(write(name, "old"), PosixFilePermissions.fromString(mode));
    }

    private static String modeOf(Path file) {
        try {
            return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
