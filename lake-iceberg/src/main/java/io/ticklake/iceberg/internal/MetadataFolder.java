package io.ticklake.iceberg.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Meter;
import io.ticklake.engine.internal.scan.FileFolder;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.Upload;
import io.ticklake.txlog.internal.TableLog;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;

/**
 * The folder {@code _ticklake/iceberg/metadata}, laid out as Iceberg's file-system tables are. Exports count from 1.
 *
 * <pre>
 * v7.metadata.json    what export 7 published
 * 7-*.avro            the manifests and manifest lists that were written for it
 * version-hint.text   the newest export's number
 * </pre>
 */
final class MetadataFolder {
    /** The remedy for metadata that cannot be continued. */
    static final String START_AGAIN = "remove the Iceberg metadata and export again";

    private static final String HINT = "version-hint.text";
    private static final Pattern METADATA_FILE = Pattern.compile("v(\\d{1,18})\\.metadata\\.json");
    private static final Pattern AVRO_FILE = Pattern.compile("(\\d{1,18})-[^/]*\\.avro");

    private final ObjectStore store;
    private final Meter meter;
    private final String root;
    private final String prefix;

    /** A listed file, with the export that it was written for. */
    record Entry(String name, long export) {}

    /** One listing of the folder, oldest export first. */
    record Listing(List<Entry> metadataFiles, List<Entry> avroFiles) {
        /** The number of the newest export, or 0. */
        long newest() {
            return metadataFiles.stream().mapToLong(Entry::export).max().orElse(0);
        }
    }

    MetadataFolder(FileFolder table) {
        store = table.store();
        meter = table.meter();
        root = table.prefix() + TableLog.PRIVATE_FOLDER + "iceberg";
        prefix = root + "/metadata/";
    }

    /** The Iceberg table's location. */
    String tableLocation() {
        return store.locate(root);
    }

    String locate(String name) {
        return store.locate(prefix + name);
    }

    String locateMetadata(long export) {
        return locate(metadataName(export));
    }

    Listing list() {
        List<String> names = names();
        return new Listing(entries(names, METADATA_FILE), entries(names, AVRO_FILE));
    }

    TableMetadata read(long export) {
        return parse(locateMetadata(export), () -> TableMetadataParser.fromJson(text(metadataName(export))));
    }

    /** The commit point. False means that it lost a race or got no clear answer, and the caller must look again. */
    boolean publish(long export, TableMetadata metadata) {
        byte[] json = TableMetadataParser.toJson(metadata).getBytes(UTF_8);
        return store.putIfAbsent(prefix + metadataName(export), json, meter) == PutOutcome.CREATED;
    }

    void pointHintAt(long export) {
        String number = Long.toString(export);
        String present;
        try {
            present = text(HINT);
        } catch (NotFoundException e) {
            present = "";
        }
        if (!present.equals(number)) {
            write(prefix + HINT, number.getBytes(UTF_8));
        }
    }

    void delete(Stream<Entry> files) {
        store.delete(files.map(file -> prefix + file.name()).toList(), meter);
    }

    /** Deletes what readers start from and then all else, other programs' files too. Says whether there was anything. */
    boolean clear() {
        List<String> names = names();
        delete(entries(names, METADATA_FILE).stream());
        store.delete(names.stream().map(name -> prefix + name).toList(), meter);
        return !names.isEmpty();
    }

    /** How Iceberg's library reads and writes this folder. It reaches no file outside. */
    FileIO io() {
        return new FolderIo();
    }

    /** Runs one of Iceberg's parsers, and gives its failure a type and a remedy. */
    static <T> T parse(String location, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (NotFoundException e) {
            throw new NotFoundException("The Iceberg metadata lacks " + location + "; " + START_AGAIN, e);
        } catch (TickLakeException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new CorruptDataException(location + " is damaged; " + START_AGAIN, e);
        }
    }

    private List<String> names() {
        try (Stream<ObjectInfo> objects = store.list(prefix, "", meter)) {
            return objects.map(object -> object.key().substring(prefix.length()))
                    .toList();
        }
    }

    private String text(String name) {
        return new String(store.get(prefix + name, meter), UTF_8);
    }

    private void write(String key, byte[] content) {
        try (Upload upload = store.upload(key, meter)) {
            upload.write(content, 0, content.length);
            upload.finish();
        }
    }

    private String keyOf(String location) {
        String name = location.substring(Math.max(location.lastIndexOf('/'), location.lastIndexOf('\\')) + 1);
        if (!AVRO_FILE.matcher(name).matches() || !locate(name).equals(location)) {
            throw new CorruptDataException("The Iceberg metadata in " + tableLocation() + " names " + location
                    + ", which is none of its files; " + START_AGAIN);
        }
        return prefix + name;
    }

    private static String metadataName(long export) {
        return "v" + export + ".metadata.json";
    }

    private static List<Entry> entries(List<String> names, Pattern kind) {
        return names.stream()
                .map(kind::matcher)
                .filter(Matcher::matches)
                .map(name -> new Entry(name.group(), Long.parseLong(name.group(1))))
                .sorted(Comparator.comparingLong(Entry::export))
                .toList();
    }

    /** Each manifest is buffered whole, and moves to or from the store in one request. */
    @SuppressWarnings("serial")
    private final class FolderIo extends InMemoryFileIO {
        @Override
        public InputFile newInputFile(String location) {
            return new InMemoryInputFile(location, store.get(keyOf(location), meter));
        }

        /** An output file calls this when it is closed. */
        @Override
        public void addFile(String location, byte[] content) {
            write(keyOf(location), content);
        }

        @Override
        public void deleteFile(String location) {
            store.delete(List.of(keyOf(location)), meter);
        }
    }
}
