package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.columnar.ArrowSource;
import io.ticklake.importer.internal.columnar.ParquetSource;
import io.ticklake.importer.internal.hdf5.HdfSource;
import io.ticklake.importer.internal.map.Settings;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.text.TextSource;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The sources in one file, opened in turn: the entries of a zip, or else just one. Its first bytes tell its format. */
final class Sources implements Closeable {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final Pattern DELIMITED = Pattern.compile("(?i).*\\.[cpt]sv");

    private final Input input;
    private final Function<String, Settings> settingsFor;
    private final Deque<Closeable> resources = new ArrayDeque<>();
    private @Nullable ZipFile zip;
    private List<? extends ZipEntry> entries = List.of();
    private final List<String> notes = new ArrayList<>();
    private int opened;
    private @Nullable Source current;
    private @Nullable CheckedInputStream entryBytes;
    private String entrySuffix = "";

    Sources(Input input, Function<String, Settings> settingsFor) {
        this.input = input;
        this.settingsFor = settingsFor;
    }

    /** Opens the next source, after the last has been read to its end; null if there is no more. */
    @Nullable
    Source next() throws IOException {
        if (entryBytes != null
                && entryBytes.getChecksum().getValue()
                        != entries.get(opened - 1).getCrc()) {
            throw new CorruptDataException("its checksum in the zip is wrong; download it again");
        }
        closeCurrent();
        current = opened == 0 ? openFile() : opened < entries.size() ? openEntry() : null;
        opened++;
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
        return current == null ? 1 : (opened - 1 + current.progress()) / Math.max(1, entries.size());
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
        String magic = HexFormat.of().formatHex(file.readNBytes(8));
        channel.position(0);
        InputStream text = file;
        if (magic.startsWith("50415231")) {
            return new ParquetSource(input.realPath(), settings()::keeps);
        } else if (magic.startsWith("4152524f5731") || magic.startsWith("ffffffff")) {
            return new ArrowSource(channel, magic.startsWith("ffffffff"), settings()::keeps);
        } else if (magic.startsWith("89484446")) {
            return new HdfSource(
                    channel, input.realPath().toUri(), settings().text("key").orElse(null));
        } else if (magic.startsWith("504b0304") || magic.startsWith("504b0506")) {
            listEntries();
            return openEntry();
        } else if (magic.startsWith("1f8b")) {
            text = keep(new GZIPInputStream(file, BUFFER_BYTES));
        } else if (magic.startsWith("28b52ffd") || magic.matches("5.2a4d18.*")) {
            text = keep(new ZstdInputStreamNoFinalizer(file));
        } else if (magic.matches("(425a683.31415926|fd377a58|377abcaf|52617221|04224d18).*")) {
            throw new UnsupportedFeatureException(
                    "it is packed in another way than gzip, zstd or zip; unpack it first");
        }
        return new TextSource(
                text,
                () -> positionOf(channel) / Math.max(1, input.bytes()),
                settings().textOptions());
    }

    /** Where some entries are named as delimited text, the others are notes about them. */
    private void listEntries() throws IOException {
        zip = new ZipFile(input.path().toFile(), StandardCharsets.ISO_8859_1);
        if (zip.getEntry("[Content_Types].xml") != null) {
            throw new UnsupportedFeatureException("it is an Office document; save it as CSV");
        }
        List<? extends ZipEntry> all = zip.stream()
                .filter(entry -> !entry.isDirectory() && !entry.getName().matches("(.*/)?(\\.[^./]|__MACOSX/).*"))
                .filter(entry -> Inputs.isData(entry.getName()))
                .sorted(Comparator.comparing(ZipEntry::getName, Series::naturalOrder))
                .toList();
        List<? extends ZipEntry> delimited = all.stream()
                .filter(entry -> DELIMITED.matcher(entry.getName()).matches())
                .toList();
        entries = delimited.isEmpty() ? all : delimited;
        if (entries.isEmpty()) {
            throw new InvalidInputException("the zip holds no file of ticks");
        }
        all.stream()
                .filter(entry -> !entries.contains(entry))
                .forEach(entry -> notes.add(
                        input.path() + ": " + entry.getName() + " was left out, as it is not named as delimited text"));
    }

    private Source openEntry() throws IOException {
        ZipEntry entry = entries.get(opened);
        entrySuffix = "/" + entry.getName();
        InputStream inflated = keep(requireNonNull(zip).getInputStream(entry));
        entryBytes = new CheckedInputStream(inflated, new CRC32());
        return new TextSource(
                entryBytes,
                () -> 1 - leftOf(inflated) / Math.max(1, entry.getSize()),
                settings().textOptions());
    }

    private <T extends Closeable> T keep(T resource) {
        resources.push(resource);
        return resource;
    }

    private void closeCurrent() throws IOException {
        entryBytes = null;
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

    private static double leftOf(InputStream inflated) {
        try {
            return inflated.available();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
