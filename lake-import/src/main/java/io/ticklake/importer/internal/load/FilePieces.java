package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import io.ticklake.TableSpec;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.map.Converter;
import io.ticklake.importer.internal.map.Reading;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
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

    private final Input input;
    private final Sources sources;
    private final TableSpec table;
    private @Nullable Source source;
    private @Nullable Reading reading;
    private @Nullable Converter converter;
    private String meaning = "";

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

    /** The work that gives the next piece, or null at the end. Every failure names the file. */
    @Nullable
    Supplier<Piece> next() {
        try {
            Supplier<RawRows> raw = source == null ? null : source.next();
            while (raw == null) {
                source = sources.next();
                if (source == null) {
                    input.requireUnchanged();
                    return null;
                }
                reading = new Reading(source, sources.fullName(), sources.settings(), table);
                converter = new Converter(reading, table);
                meaning = reading.meaning();
                raw = source.next();
            }
            return conversion(raw, sources.label(), requireNonNull(converter));
        } catch (IOException | RuntimeException e) {
            throw sources.named(e);
        }
    }

    /** How the last piece's source is read. */
    Reading reading() {
        return requireNonNull(reading);
    }

    @Override
    public void close() {
        try {
            sources.close();
        } catch (IOException e) {
            throw sources.named(e);
        }
    }

    private Supplier<Piece> conversion(Supplier<RawRows> raw, String label, Converter converting) {
        List<String> notes = Stream.concat(sources.notes().stream(), reading().notes().stream())
                .toList();
        String meant = meaning;
        double progress = sources.progress();
        return () -> {
            try {
                return new Piece(label, meant, converting.convert(raw.get()), notes, progress);
            } catch (RuntimeException e) {
                throw FileErrors.named(label, e);
            }
        };
    }
}
