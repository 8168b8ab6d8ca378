package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingTest {
    /** The launcher ignores a failed training, and would then start every command slowly. */
    @Test
    void allOfItsCommandsSucceed(@TempDir Path folder) throws IOException {
        Training.main(new String[] {folder.toString()});
        assertThat(folder.resolve("lake/trades/_delta_log")).isNotEmptyDirectory();
    }
}
