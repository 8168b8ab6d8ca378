package io.ticklake.importer.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.export.internal.CsvRecords;
import io.ticklake.export.internal.OutputPath;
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
public final class RejectFile implements AutoCloseable {
    private static final List<String> HEADER = List.of("file", "place", "column", "problem", "row");

    private final Path path;
    private final FileChannel channel;
    private final CsvRecords records;

    /** Opens a file that has passed {@link #requireUsable}. */
    public RejectFile(Path path) {
        this.path = path;
        try {
            channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            records = new CsvRecords(Channels.newWriter(channel, UTF_8), true);
            if (channel.size() == 0) {
                records.header(HEADER);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Whether a file starts as a reject file does. One that cannot be read does not. */
    public static boolean isOne(Path file) {
        byte[] header = String.join(",", HEADER).getBytes(UTF_8);
        try (InputStream bytes = Files.newInputStream(file)) {
            return Arrays.equals(header, bytes.readNBytes(header.length));
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Refuses to append to an input, or to any other file that does not hold rejected rows. */
    public static void requireUsable(Path file, List<Path> inputs) {
        OutputPath output = OutputPath.of(file);
        if (Files.exists(file) && !isOne(file)) {
            inputs.forEach(output::requireApartFrom);
            if (file.toFile().length() > 0) {
                throw new InvalidInputException(file + " exists and is not a reject file; name another");
            }
        }
    }

    public void add(String file, BadRow row) {
        try {
            records.row(List.of(file, row.place(), row.column(), row.problem(), CsvRecords.line(row.cells())));
        } catch (UncheckedIOException e) {
            throw failure(e);
        }
    }

    /** Makes the rows so far durable, and returns the place to which {@link #takeBack} can return. */
    public long mark() {
        try {
            records.finish();
            channel.force(false);
            return channel.size();
        } catch (IOException | UncheckedIOException e) {
            throw failure(e);
        }
    }

    public void takeBack(long mark) {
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

    private StorageException failure(Exception cause) {
        return new StorageException("Cannot write the reject file " + path + ": " + cause, false, cause);
    }
}
