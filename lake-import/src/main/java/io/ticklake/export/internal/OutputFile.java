package io.ticklake.export.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.store.Upload;
import io.ticklake.store.internal.Replacement;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.function.ToLongFunction;

/** Local files that appear whole or not at all. The caller first checks the place with {@link OutputPath}. */
public final class OutputFile {
    private OutputFile() {}

    /** Runs a writer that returns its number of rows, and finishes the upload itself. */
    public static long write(Path file, ToLongFunction<Upload> writer) {
        try (Upload upload = Replacement.of(file)) {
            return writer.applyAsLong(upload);
        }
    }

    /** Runs a writer of UTF-8 text that flushes, and returns its number of rows. */
    public static long writeText(Path file, ToLongFunction<Writer> writer) {
        return write(file, upload -> {
            long rows = writer.applyAsLong(new OutputStreamWriter(streamTo(upload), UTF_8));
            upload.finish();
            return rows;
        });
    }

    /** Writes bytes that are at hand. */
    public static void write(Path file, byte[] bytes) {
        write(file, upload -> {
            upload.write(bytes, 0, bytes.length);
            upload.finish();
            return 0;
        });
    }

    static OutputStream streamTo(Upload upload) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                upload.write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                upload.write(bytes, offset, length);
            }
        };
    }
}
