package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** This class path, like the command's, has no Hadoop. */
class IcebergCommandTest {
    @Test
    void printsTheMetadataFileAndCanRemoveIt(@TempDir Path folder) throws IOException {
        Path table = folder.resolve("trades");
        Path metadata = table.resolve("_ticklake/iceberg/metadata");
        String csv = "ts,symbol,price\n2025-03-14T13:30:00Z,BAGO,1.5\n2025-03-14T13:30:01Z,BAGO,2.5\n";
        Run.ok("import", table, Files.writeString(folder.resolve("a.csv"), csv));

        Run first = Run.ok("iceberg", table);
        assertThat(first.out().lines())
                .containsExactly(metadata.resolve("v1.metadata.json").toString());
        assertThat(first.err()).contains("version 1");
        assertThat(Run.ok("iceberg", table).err()).contains("Nothing has changed");

        Run.ok("tag", table, "main");
        Run.ok("tag", table, "study");
        Run.ok("delete", table, "--where", "price > 2");
        Run second = Run.ok("iceberg", table);
        assertThat(second.err()).contains("Left out the tag 'main'");
        assertThat(Run.json(Files.readString(Path.of(second.out().strip())))
                        .at("/refs/study/type")
                        .asText())
                .isEqualTo("tag");

        assertThat(Run.of("iceberg", table + "@1").exit()).isEqualTo(Main.BAD_USAGE);
        assertThat(Run.ok("iceberg", table, "--remove").err()).contains("Removed");
        assertThat(metadata).isEmptyDirectory();
    }
}
