package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import io.ticklake.TableSpec;
import io.ticklake.importer.internal.convert.Converter;
import io.ticklake.importer.internal.detect.Detector;
import io.ticklake.importer.internal.detect.Sample;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.mapping.FieldMapping;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.source.RawRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Converts one input, piece by piece. Each piece goes through three steps: it is read ({@link #next()}, in order), parsed
 * (on any thread), and settled (in order again).
 */
final class FilePieces implements AutoCloseable {
    /** A piece that is read. */
    interface Unparsed {
        Unsettled parse();
    }

    /** A piece that is parsed. Those of a file are settled in their order, and by one thread at a time. */
    interface Unsettled {
        Piece settle();
    }

    /** A piece that is converted. */
    record Piece(Origin origin, Converter.Converted rows) {}

    /**
     * Where a piece comes from, as that was when it was read.
     *
     * @param label the file, and the entry if it is an archive
     * @param addedValues see {@link Detector#addedValues}
     * @param progress the part of the file that has been read, with this piece
     */
    record Origin(String label, String addedValues, List<String> notes, double progress) {}

    /** How the current source is converted. */
    private record Conversion(FieldMapping mapping, Converter converter, String addedValues, List<String> notes) {}

    private final Sources sources;
    private final TableSpec table;
    private final FileSettings settings;
    private @Nullable Conversion conversion;
    private boolean betweenSources = true;

    FilePieces(Input input, TableSpec table, FileSettings settings) {
        this(new Sources(input, settings), table, settings);
    }

    /** Goes on with sources that have been looked at, but have not given a piece. */
    FilePieces(Sources sources, TableSpec table, FileSettings settings) {
        this.sources = sources;
        this.table = table;
        this.settings = settings;
    }

    /** Reads the next piece; null at the end. Every failure of a step names the file. */
    @Nullable
    Unparsed next() {
        return betweenSources && !sources.namingFailures(this::beginSource) ? null : sources.namingFailures(this::read);
    }

    /** How the last piece's source is read. */
    FieldMapping mapping() {
        return requireNonNull(conversion).mapping;
    }

    @Override
    public void close() {
        sources.close();
    }

    private boolean beginSource() throws IOException {
        Sample sample = sources.sample();
        if (sample != null) {
            FieldMapping mapping = Detector.detect(sample, table);
            conversion = new Conversion(
                    mapping, new Converter(mapping, table), Detector.addedValues(sample, mapping), sample.notes());
            settings.learnFrom(sample, mapping, table);
        }
        return sample != null;
    }

    /** A source's last piece holds the rows that its converter kept back. */
    private Unparsed read() throws IOException {
        Supplier<RawRows> raw = sources.nextPiece();
        betweenSources = raw == null;
        Converter converter = requireNonNull(conversion).converter;
        List<String> notes = new ArrayList<>(sources.notes());
        notes.addAll(conversion.notes);
        Origin origin = new Origin(sources.label(), conversion.addedValues, notes, sources.progress());
        return () -> {
            try {
                Converter.Parsed parsed = raw == null ? null : converter.parse(raw.get());
                return () -> settle(origin, converter, parsed);
            } catch (RuntimeException e) {
                throw FileErrors.named(origin.label, e);
            }
        };
    }

    private static Piece settle(Origin origin, Converter converter, Converter.@Nullable Parsed parsed) {
        try {
            return new Piece(origin, parsed == null ? converter.finish() : converter.settle(parsed));
        } catch (RuntimeException e) {
            throw FileErrors.named(origin.label, e);
        }
    }
}
