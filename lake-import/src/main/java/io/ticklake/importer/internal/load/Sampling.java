package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.internal.detect.Detector;
import io.ticklake.importer.internal.detect.NewTable;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.source.FileErrors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a table's columns from the start of the inputs. It writes nothing. */
final class Sampling {
    /** About 2 MB of text. */
    private static final int PIECES = 8;

    /** How many more files are looked at for what the first leaves undecided. */
    private static final int LATER_FILES = 100;

    private final List<Input> files;
    private final FileSettings settings;
    private final LoadOptions options;

    /** A table's spec, and the settings under which the files fit it. */
    record Finding(TableSpec spec, FileSettings settings) {}

    Sampling(List<Input> files, FileSettings settings, LoadOptions options) {
        this.files = files;
        this.settings = settings;
        this.options = options;
    }

    /**
     * A new table and its mapping, from one read of the start of the first file that has rows. Those rows are also converted
     * on trial, so a wrong mapping fails before it has left a table with the wrong columns behind.
     *
     * @param session null to take it from the mapping or the file
     */
    Finding newTable(TableSpec template, @Nullable Session session) {
        TableSpec fromHeader = null;
        TickLakeException firstFailure = null;
        for (int i = 0; i < files.size(); i++) {
            FileSettings trial = settings.fresh();
            try (Sources sources = new Sources(files.get(i), trial)) {
                NewTable table = sources.namingFailures(
                        () -> new NewTable(requireNonNull(sources.sample()), sources.peek(PIECES), template, session));
                TableSpec spec = table.spec();
                if (tryOut(new FilePieces(sources, spec, trial))) {
                    return new Finding(completed(table, i, template.session(spec.session())), trial);
                }
                fromHeader = requireNonNullElse(fromHeader, spec);
            } catch (TickLakeException e) {
                throwUnlessSkipped(e);
                firstFailure = requireNonNullElse(firstFailure, e);
            }
        }
        if (fromHeader == null) {
            throw requireNonNull(firstFailure);
        }
        return new Finding(fromHeader, settings);
    }

    /** The spec with the columns that the files bring beyond it. A file counts only if its first rows then convert. */
    TableSpec widened(TableSpec spec) {
        TableSpec widest = spec;
        for (Input file : files) {
            try {
                widest = widenedBy(file, widest);
            } catch (TickLakeException e) {
                throwUnlessSkipped(e);
            }
        }
        return widest;
    }

    private TableSpec widenedBy(Input file, TableSpec spec) {
        FileSettings trial = settings.fresh();
        try (Sources sources = new Sources(file, trial)) {
            List<Column> columns = new ArrayList<>(spec.schema().columns());
            boolean gains = columns.addAll(sources.namingFailures(
                    () -> Detector.missingColumns(requireNonNull(sources.sample()), sources.peek(PIECES), spec)));
            TableSpec wider = spec.schema(new Schema(columns));
            return gains && tryOut(new FilePieces(sources, wider, trial)) ? wider : spec;
        }
    }

    /** The table's spec, with what the files after the {@code first} show of its undecided columns. */
    private TableSpec completed(NewTable table, int first, TableSpec template) {
        int end = Math.min(files.size(), first + 1 + LATER_FILES);
        for (int i = first + 1; i < end && table.isUndecided(); i++) {
            NewTable later;
            try (Sources sources = new Sources(files.get(i), settings)) {
                later = sources.namingFailures(() ->
                        new NewTable(requireNonNull(sources.sample()), sources.peek(1), template, template.session()));
            } catch (TickLakeException reportedByTheLoad) {
                continue;
            }
            try {
                table.learnFrom(later);
            } catch (InvalidInputException e) {
                throw FileErrors.named(files.get(first).label(), e);
            }
        }
        return table.spec();
    }

    /**
     * Converts a file's first pieces, and says whether it has rows. Its first bad row is thrown, unless a reject file takes
     * those and some row is good.
     */
    private boolean tryOut(FilePieces file) {
        boolean hasRows = false;
        List<InvalidInputException> refusal = new ArrayList<>();
        BadRows badRows = new BadRows(
                (label, row) -> {
                    if (refusal.isEmpty()) {
                        refusal.add(BadRows.refusal(label, row));
                    }
                },
                new ArrayList<>());
        FilePieces.Unparsed next;
        for (int i = 0; i <= PIECES && (next = file.next()) != null; i++) {
            FilePieces.Piece piece = next.parse().settle();
            badRows.add(piece);
            hasRows |= piece.rows().goodRows() > 0;
            if (!refusal.isEmpty() && options.rejectFile() == null) {
                throw refusal.get(0);
            }
        }
        if (!refusal.isEmpty() && !hasRows) {
            throw refusal.get(0);
        }
        return hasRows;
    }

    private void throwUnlessSkipped(TickLakeException failure) {
        if (!options.skipBrokenFiles()) {
            throw failure;
        }
    }
}
