package io.ticklake.importer.internal.load;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.convert.BadRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;

/** Passes on the bad rows of one file, piece by piece. Those that read as a trailer are only noted, unless a row follows. */
final class BadRows {
    private static final int MAX_TRAILER_LINES = 20;
    private static final int MAX_SHOWN_CHARS = 60;

    private final BiConsumer<String, BadRow> reject;
    private final Collection<String> notes;
    private final List<BadRow> trailer = new ArrayList<>();
    private String label = "";

    /** {@code reject} is given the source's label and each row that really is bad. */
    BadRows(BiConsumer<String, BadRow> reject, Collection<String> notes) {
        this.reject = reject;
        this.notes = notes;
    }

    /** The error that stops a file at its first bad row. */
    static InvalidInputException refusal(String label, BadRow row) {
        return new InvalidInputException(
                label + ": " + row + ". Nothing of this file was imported; --rejects FILE sets bad rows aside");
    }

    void add(FilePieces.Piece piece) {
        if (!piece.origin().label().equals(label)) {
            finish();
            label = piece.origin().label();
        }
        if (piece.rows().goodRows() > 0) {
            rejectTrailer();
        }
        for (BadRow row : piece.rows().badRows()) {
            trailer.add(row);
            if (!row.mayBeTrailer() || trailer.size() > MAX_TRAILER_LINES) {
                rejectTrailer();
            }
        }
    }

    /** Ends the current source. */
    void finish() {
        for (BadRow row : trailer) {
            String text = String.join(" ", row.cells())
                    .replaceAll("[\\s\\p{Cntrl}]+", " ")
                    .strip();
            notes.add(label + ": " + row.place() + " was left out as a trailer: "
                    + text.substring(0, Math.min(text.length(), MAX_SHOWN_CHARS)));
        }
        trailer.clear();
    }

    private void rejectTrailer() {
        trailer.forEach(row -> reject.accept(label, row));
        trailer.clear();
    }
}
