package io.ticklake.importer.internal.json;

import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** Steps through the lines of a text without copying them. Blank lines are passed over. Not thread-safe. */
final class Lines {
    /** Room for a value of 1 MiB, which is the most that a table stores, and for more beside it. */
    static final int MAX_CHARS = 2_000_000;

    private final Reader reader;
    private char[] chars = new char[128 << 10];
    private int length;
    private boolean ended;
    private int start;
    private int end = -1;
    private long number;
    private boolean tooLong;
    private int refills;

    Lines(Reader reader) {
        this.reader = reader;
    }

    /** Moves to the next line that is not blank; false at the end. */
    boolean next() throws IOException {
        do {
            if (ended && end >= length) {
                return false;
            }
            start = end + 1;
            number++;
            findEnd();
        } while (!tooLong && isBlank(start));
        return true;
    }

    /** The buffer in which the line is {@code [start(), end())}, and which is filled up to {@link #filled()}. */
    char[] chars() {
        return chars;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    int filled() {
        return length;
    }

    /** Counts the times that the buffer has changed. */
    int refills() {
        return refills;
    }

    long number() {
        return number;
    }

    /** Whether the line is over {@link #MAX_CHARS}, so that only its end is left. */
    boolean isTooLong() {
        return tooLong;
    }

    /** Whether the rest of the line is white space. */
    boolean isBlank(int from) {
        for (int at = from; at < end; at++) {
            if (chars[at] != ' ' && chars[at] != '\t' && chars[at] != '\r') {
                return false;
            }
        }
        return true;
    }

    private void findEnd() throws IOException {
        tooLong = false;
        for (end = start; ; refill()) {
            while (end < length && chars[end] != '\n') {
                end++;
            }
            if (end < length || ended) {
                return;
            }
        }
    }

    /** Moves the unfinished line to the front of the buffer, and reads on. */
    private void refill() throws IOException {
        if (length - start > MAX_CHARS) {
            tooLong = true;
            start = length;
        }
        length -= start;
        System.arraycopy(chars, start, chars, 0, length);
        start = 0;
        end = length;
        refills++;
        if (length == chars.length) {
            chars = Arrays.copyOf(chars, Math.min(2 * length, MAX_CHARS + 1));
        }
        try {
            while (!ended && length < chars.length) {
                int count = reader.read(chars, length, chars.length - length);
                ended = count < 0;
                length += Math.max(0, count);
            }
        } catch (CharacterCodingException e) {
            throw new InvalidInputException("it is not UTF-8, as JSON must be; save it as UTF-8", e);
        }
    }
}
