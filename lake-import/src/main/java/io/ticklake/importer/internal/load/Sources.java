package io.ticklake.importer.internal.load;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.columnar.ArrowSource;
import io.ticklake.importer.internal.columnar.ParquetSource;
import io.ticklake.importer.internal.hdf5.HdfSource;
import io.ticklake.importer.internal.map.Settings;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.text.TextSource;
import io.ticklake.parquet.internal.format.NativeCodecs;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The sources in one file, opened in turn: the entries of a zip, or else just one. */
final class Sources implements Closeable {
    private static final int BUFFER_BYTES = 64 << 10;

    private final Input input;
    private final Function<String, Settings> settingsFor;
    private final List<String> notes = new ArrayList<>();

    /** What the current source needs closed, outermost first. */
    private final Deque<Closeable> resources = new ArrayDeque<>();

    private @Nullable ZipFile zip;
    private @Nullable ZipEntries entries;
    private @Nullable Source current;
    private boolean begun;
    private String entrySuffix = "";

    Sources(Input input, Function<String, Settings> settingsFor) {
        this.input = input;
        this.settingsFor = settingsFor;
    }

    /** Opens the next source, after the last has been read to its end; null if there is no more. */
    @Nullable
    Source next() throws IOException {
        if (entries != null) {
            entries.requireIntact();
        }
        closeCurrent();
        current = !begun ? openFile() : entries != null && entries.hasNext() ? openEntry(entries) : null;
        begun = true;
        if (current != null) {
            resources.push(current);
            Source.requireFewColumns(current.fields().size());
        }
        return current;
    }

    /** The current source's name for messages. */
    String label() {
        return input.path() + entrySuffix;
    }

    /** The current source's name for patterns. */
    String fullName() {
        return input.fullName() + entrySuffix;
    }

    Settings settings() {
        return settingsFor.apply(fullName());
    }

    List<String> notes() {
        return notes;
    }

    double progress() {
        return current == null ? 1 : current.progress();
    }

    @Override
    public void close() throws IOException {
        closeCurrent();
        if (zip != null) {
            zip.close();
        }
    }

    private Source openFile() throws IOException {
        FileInputStream file = keep(new FileInputStream(input.path().toFile()));
        FileChannel channel = file.getChannel();
        FileKind kind = FileKind.of(file.readNBytes(FileKind.SIGNATURE_BYTES));
        channel.position(0);
        DoubleSupplier progress = () -> positionOf(channel) / Math.max(1, input.bytes());
        return switch (kind) {
            case PARQUET -> new ParquetSource(input.realPath(), settings()::keeps);
            case ARROW_FILE, ARROW_STREAM -> new ArrowSource(channel, kind == FileKind.ARROW_STREAM, settings()::keeps);
            case HDF5 ->
                new HdfSource(
                        channel,
                        input.realPath().toUri(),
                        settings().text("key").orElse(null));
            case ZIP -> openZip();
            case GZIP -> text(new GZIPInputStream(file, BUFFER_BYTES), progress);
            case ZSTD -> {
                NativeCodecs.requireZstd();
                yield text(new ZstdInputStreamNoFinalizer(file), progress);
            }
            case TEXT -> text(file, progress);
            case OTHER_PACKING ->
                throw new UnsupportedFeatureException(
                        "it is packed in another way than gzip, zstd or zip; unpack it first");
        };
    }

    private Source openZip() throws IOException {
        // Any bytes are a name in Latin-1. Names that the zip marks as UTF-8 are still read as such.
        zip = new ZipFile(input.path().toFile(), StandardCharsets.ISO_8859_1);
        entries = new ZipEntries(zip);
        entries.leftOut()
                .forEach(name ->
                        notes.add(input.path() + ": " + name + " was left out, as it is not named as delimited text"));
        return openEntry(entries);
    }

    private Source openEntry(ZipEntries from) throws IOException {
        InputStream bytes = from.openNext();
        entrySuffix = "/" + from.name();
        return text(bytes, from::progress);
    }

    private Source text(InputStream bytes, DoubleSupplier progress) throws IOException {
        return new TextSource(keep(bytes), progress, settings().textOptions());
    }

    private <T extends Closeable> T keep(T resource) {
        resources.push(resource);
        return resource;
    }

    private void closeCurrent() throws IOException {
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }

    private static double positionOf(FileChannel channel) {
        try {
            return (double) channel.position();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
