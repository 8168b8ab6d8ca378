package io.ticklake.importer.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.importer.internal.export.CsvRecords;
import io.ticklake.importer.internal.map.BadRow;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;

/** Bad rows as CSV, added to what earlier loads left. Those of work that is not committed are taken back. */
final class RejectFile implements AutoCloseable {
    private static final List<String> HEADER = List.of("file", "place", "column", "problem", "row");

    private final Path path;
    private final FileChannel channel;
    private final CsvRecords records;

    RejectFile(Path path) {
        this.path = path;
        try {
            if (Files.exists(path) && Files.size(path) > 0 && !startsWithHeader(path)) {
                throw new InvalidInputException(path + " exists and is not a reject file; name another");
            }
            channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            records = new CsvRecords(Channels.newWriter(channel, UTF_8), true);
            if (channel.size() == 0) {
                records.header(HEADER);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void add(String file, BadRow row) {
        try {
            records.row(List.of(file, row.place(), row.column(), row.problem(), CsvRecords.line(row.cells())));
        } catch (UncheckedIOException e) {
            throw failure(e);
        }
    }

    /** Makes the rows so far durable, and returns the place to which {@link #takeBack} can return. */
    long mark() {
        try {
            records.finish();
            channel.force(false);
            return channel.size();
        } catch (IOException | UncheckedIOException e) {
            throw failure(e);
        }
    }

    void takeBack(long mark) {
        try {
            records.finish();
            channel.truncate(mark);
        } catch (IOException | UncheckedIOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try (channel) {
            records.finish();
        } catch (IOException | UncheckedIOException e) {
            throw failure(e);
        }
    }

    private static boolean startsWithHeader(Path path) throws IOException {
        byte[] header = String.join(",", HEADER).getBytes(UTF_8);
        try (InputStream bytes = Files.newInputStream(path)) {
            return Arrays.equals(header, bytes.readNBytes(header.length));
        }
    }

    private StorageException failure(Exception cause) {
        return new StorageException("Cannot write the reject file " + path + ": " + cause, false, cause);
    }
}
