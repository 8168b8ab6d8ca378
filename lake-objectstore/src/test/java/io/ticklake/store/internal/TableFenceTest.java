package io.ticklake.store.internal;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.UnsupportedFeatureException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.DosFileAttributes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Entries with the attributes that Windows gives every reparse point. */
class TableFenceTest {
    private static final DosFileAttributes REPARSE_POINT = (DosFileAttributes) Proxy.newProxyInstance(
            TableFenceTest.class.getClassLoader(),
            new Class<?>[] {DosFileAttributes.class},
            (self, method, arguments) -> method.getName().equals("isOther"));

    @Test
    void aOneDriveFileIsPlainAndAJunctionIsNot(@TempDir Path root) throws IOException {
        Path table = Files.createDirectories(root.resolve("t/_delta_log")).getParent();
        TableFence fence = new TableFence(root);
        Path file = Files.createFile(table.resolve("part.parquet"));
        assertThatCode(() -> fence.requirePlain(file, REPARSE_POINT)).doesNotThrowAnyException();

        Path junction = Files.createSymbolicLink(table.resolve("date=2025-03-14"), root);
        assertThatThrownBy(() -> fence.requirePlain(junction, REPARSE_POINT))
                .isInstanceOf(UnsupportedFeatureException.class);
    }
}
