package io.ticklake.importer.internal.text;

import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Cuts text into blocks of whole records, each of which knows its line number and can be parsed by itself. */
final class Blocks {
    /** The longest record, in characters. */
    static final int MAX_RECORD = 250_000;

    /** Room for the longest record, its CR LF, and one character to show what follows a CR. */
    private static final int CAPACITY = MAX_RECORD + 3;

    private final Reader reader;
    private char[] buffer = new char[CAPACITY];
    private int length;
    private boolean ended;
    private long line = 1;

    /** Whole records in {@code chars[0..length)}, with {@code lines} line ends among them. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Block(char[] chars, int length, long firstLine, int lines) {}

    Blocks(Reader reader) throws IOException {
        this.reader = reader;
        fill();
    }

    /** The whole lines that the next block starts with, without taking them. */
    String head() throws IOException {
        fill();
        int end = length;
        while (!ended && end > 0 && buffer[end - 1] != '\n' && buffer[end - 1] != '\r') {
            end--;
        }
        if (end == 0 && !ended) {
            throw tooLong();
        }
        return new String(buffer, 0, end);
    }

    /** The number of the line that is next. */
    long line() {
        return line;
    }

    /** Returns the last line that it skipped. */
    String skipLines(long count) throws IOException {
        String last = "";
        for (long target = line + count; line < target && length > 0; line++) {
            fill();
            int at = 0;
            while (at < length && !endsLine(at)) {
                at++;
            }
            if (at == length && !ended) {
                throw tooLong();
            }
            last = new String(buffer, 0, at);
            drop(Math.min(length, at + 1));
        }
        return last;
    }

    /** The next block, or null at the end. */
    @Nullable
    Block next(Dialect dialect) throws IOException {
        fill();
        char[] chars = buffer;
        int lines = 0;
        int cut = 0;
        int linesAtCut = 0;
        boolean inQuotes = false;
        int closedAt = -2;
        Landmarks landmarks = new Landmarks(new String(chars, 0, length));
        for (int at = landmarks.next(); at < length; at = landmarks.next()) {
            if (chars[at] == '"') {
                // As in the parser, a quote opens only at the start of a cell, or as the second of a doubled pair.
                closedAt = inQuotes ? at : closedAt;
                inQuotes = !inQuotes && dialect.hasQuotes() && (at == closedAt + 1 || startsCell(at, dialect));
            } else if (endsLine(at)) {
                lines++;
                if (!inQuotes) {
                    requireShort(at - cut - (at > cut && chars[at - 1] == '\r' ? 1 : 0));
                    cut = at + 1;
                    linesAtCut = lines;
                }
            }
        }
        if (ended) {
            requireShort(length - cut);
            cut = length;
            linesAtCut = lines;
        } else if (cut == 0) {
            throw tooLong();
        }
        if (cut == 0) {
            return null;
        }
        Block block = new Block(chars, cut, line, linesAtCut);
        buffer = new char[ended ? 0 : CAPACITY];
        length -= cut;
        System.arraycopy(chars, cut, buffer, 0, length);
        line += linesAtCut;
        return block;
    }

    /** The places of quotes and line ends, in order. The JVM searches a String many characters at a time. */
    private static final class Landmarks {
        private final String text;
        private int quote;
        private int lineFeed;
        private int carriageReturn;

        Landmarks(String text) {
            this.text = text;
            this.quote = find('"', 0);
            this.lineFeed = find('\n', 0);
            this.carriageReturn = find('\r', 0);
        }

        /** The next place, or the text's length. */
        int next() {
            int at = Math.min(lineFeed, Math.min(quote, carriageReturn));
            if (at == lineFeed) {
                lineFeed = find('\n', at + 1);
            } else if (at == quote) {
                quote = find('"', at + 1);
            } else {
                carriageReturn = find('\r', at + 1);
            }
            return at;
        }

        private int find(char wanted, int from) {
            int at = text.indexOf(wanted, from);
            return at < 0 ? text.length() : at;
        }
    }

    /** A CR ends a line only if it is known that no LF follows. */
    private boolean endsLine(int at) {
        return buffer[at] == '\n' || (buffer[at] == '\r' && (at + 1 < length ? buffer[at + 1] != '\n' : ended));
    }

    private boolean startsCell(int quote, Dialect dialect) {
        for (int at = quote - 1; at >= 0; at--) {
            char c = buffer[at];
            if (c == dialect.delimiter() || c == '\n' || c == '\r') {
                return true;
            } else if (!dialect.padded() || c > ' ') {
                return false;
            }
        }
        return true;
    }

    private void fill() throws IOException {
        try {
            while (!ended && length < buffer.length) {
                int count = reader.read(buffer, length, buffer.length - length);
                ended = count < 0;
                length += Math.max(0, count);
            }
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(
                    "it is not text in the expected encoding; save it as UTF-8, or give --encoding (such as "
                            + "windows-1252 or UTF-16)",
                    e);
        }
    }

    private void drop(int count) {
        length -= count;
        System.arraycopy(buffer, count, buffer, 0, length);
    }

    private void requireShort(int recordLength) {
        if (recordLength > MAX_RECORD) {
            throw tooLong();
        }
    }

    private InvalidInputException tooLong() {
        return new InvalidInputException("line " + line + ": the record is longer than the limit of " + MAX_RECORD
                + " characters; look for a quote that is not closed, or give --quotes none");
    }
}
