package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import io.ticklake.TableSpec;
import io.ticklake.importer.internal.convert.Converter;
import io.ticklake.importer.internal.detect.Detector;
import io.ticklake.importer.internal.detect.PathFields;
import io.ticklake.importer.internal.detect.Sample;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.mapping.FieldMapping;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file as converted pieces. {@link #next()} is called in order; what it returns may run on any thread. */
final class FilePieces implements Closeable {
    /**
     * Some of a file's rows.
     *
     * @param label the file, and the entry if it is a zip
     * @param meaning see {@link #meaningOf}
     * @param progress the part of the file that has been read, with this piece
     */
    record Piece(String label, String meaning, Converter.Converted rows, List<String> notes, double progress) {}

    /** A piece that is parsed. Those of a file are settled in their order, and by one thread at a time. */
    interface Parsed {
        Piece settle();
    }

    private final Input input;
    private final Sources sources;
    private final TableSpec table;
    private @Nullable Source source;
    private @Nullable FieldMapping mapping;
    private List<String> notes = List.of();
    private String meaning = "";
    private @Nullable Converter converter;

    FilePieces(Input input, TableSpec table, LoadOptions options) {
        this.input = input;
        this.sources = new Sources(input, options.settings());
        this.table = table;
    }

    /**
     * The values that all rows of an input's first source get from outside its bytes: a symbol or a date from its name or
     * from an option, and the values in its folders' names. Empty if there are none. Receipts store a hash of this text.
     */
    static String meaningOf(Input input, TableSpec table, LoadOptions options) {
        try (FilePieces file = new FilePieces(input, table, options)) {
            file.next();
            return file.meaning;
        }
    }

    /** The work that parses the next piece, or null at the end. Every failure names the file. */
    @Nullable
    Supplier<Parsed> next() {
        try {
            if (source == null && !openSource()) {
                input.requireUnchanged();
                return null;
            }
            Supplier<RawRows> raw = requireNonNull(source).next();
            Converter converting = requireNonNull(converter);
            Function<Supplier<Converter.Converted>, Parsed> parsed = describing();
            if (raw == null) {
                source = null;
                return () -> parsed.apply(converting::finish);
            }
            String label = sources.label();
            return () -> {
                Converter.Parsed rows = naming(label, () -> converting.parse(raw.get()));
                return parsed.apply(() -> converting.settle(rows));
            };
        } catch (IOException | RuntimeException e) {
            throw sources.named(e);
        }
    }

    /** How the last piece's source is read. */
    FieldMapping mapping() {
        return requireNonNull(mapping);
    }

    @Override
    public void close() {
        try {
            sources.close();
        } catch (IOException e) {
            throw sources.named(e);
        }
    }

    private boolean openSource() throws IOException {
        Source next = sources.next();
        if (next == null) {
            return false;
        }
        source = PathFields.addTo(next, sources.fullName(), sources.settings());
        Sample sample = new Sample(source, sources.fullName(), sources.settings());
        mapping = Detector.detect(sample, table);
        converter = new Converter(mapping, table);
        notes = sample.notes();
        meaning = Detector.meaningOf(sample, mapping);
        return true;
    }

    /** Adds to converted rows what is known now, since the file will have moved on when they are settled. */
    private Function<Supplier<Converter.Converted>, Parsed> describing() {
        String label = sources.label();
        String meant = meaning;
        List<String> all =
                Stream.concat(sources.notes().stream(), notes.stream()).toList();
        double progress = sources.progress();
        return rows -> () -> new Piece(label, meant, naming(label, rows), all, progress);
    }

    private static <T> T naming(String label, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw FileErrors.named(label, e);
        }
    }
}
