package io.ticklake.engine.internal.live;

import io.ticklake.error.CorruptDataException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A {@link JournalHeader} and the writes that follow it, all with the same columns. The feed's thread appends to it while
 * the committer reads what lies before {@link #end}.
 */
final class JournalFile {
    private static final int READ_BYTES = 1 << 16;

    final JournalBytes bytes;
    final JournalHeader header;

    /** The ticks that it holds and that are not committed. */
    final AtomicLong backlog = new AtomicLong();

    /** The offset after the last write that was accepted. */
    volatile long end;

    /** Whether {@link #end} is final. */
    volatile boolean sealed;

    /** The offset up to which the writes are dealt with. It is the committer's alone. */
    long done;

    /**
     * Whole writes that follow one another.
     *
     * @param next what stopped the scan: {@code SOUND} if it reached its limit
     */
    record Writes(long from, long to, int count, long rows, JournalRecord.Found next) {}

    /** Takes each record of a run of writes in turn, and the number of the write that it is part of. */
    @FunctionalInterface
    interface Visitor {
        void visit(JournalRecord record, int write);
    }

    private JournalFile(JournalBytes bytes, JournalHeader header, long firstWrite, long end) {
        this.bytes = bytes;
        this.header = header;
        this.done = firstWrite;
        this.end = end;
    }

    static JournalFile create(JournalBytes bytes, JournalHeader header) throws IOException {
        JournalRecord record = new JournalRecord();
        header.encode(record);
        record.write(bytes, 0, 0);
        return new JournalFile(bytes, header, record.size(), record.size());
    }

    /**
     * Opens a file that an earlier writer left; empty if it was killed before the header was whole.
     *
     * @throws CorruptDataException if the header is damaged
     */
    static Optional<JournalFile> recover(JournalBytes bytes) throws IOException {
        JournalRecord record = new JournalRecord();
        long length = bytes.length();
        JournalRecord.Found found = record.read(stream(bytes, 0, length), length);
        if (found == JournalRecord.Found.DAMAGED) {
            throw damage(bytes, 0, length);
        } else if (found == JournalRecord.Found.CUT_SHORT) {
            return Optional.empty();
        }
        JournalFile file =
                new JournalFile(bytes, JournalHeader.decode(record, bytes.toString()), record.size(), length);
        file.sealed = true;
        file.backlog.set(file.scan(file.done, length, Integer.MAX_VALUE).rows);
        return Optional.of(file);
    }

    /** Checks the writes from one offset up to another, at most {@code maxWrites} of them. */
    Writes scan(long from, long limit, int maxWrites) throws IOException {
        InputStream in = stream(bytes, from, limit);
        JournalRecord record = new JournalRecord();
        JournalRecord.Found found = JournalRecord.Found.SOUND;
        long to = from;
        int count = 0;
        long rows = 0;
        long rowsSoFar = 0;
        for (long offset = from; to < limit && count < maxWrites; ) {
            found = record.read(in, limit - offset);
            if (found != JournalRecord.Found.SOUND) {
                break;
            }
            offset += record.size();
            rowsSoFar += record.rows();
            if (record.has(JournalRecord.LAST)) {
                to = offset;
                rows = rowsSoFar;
                count++;
            }
        }
        return new Writes(from, to, count, rows, found);
    }

    void read(Writes writes, Visitor visitor) throws IOException {
        InputStream in = stream(bytes, writes.from, writes.to);
        JournalRecord record = new JournalRecord();
        int write = 0;
        for (long offset = writes.from; offset < writes.to; offset += record.size()) {
            if (record.read(in, writes.to - offset) != JournalRecord.Found.SOUND) {
                throw new IOException("it changed while it was read");
            }
            visitor.visit(record, write);
            write += record.has(JournalRecord.LAST) ? 1 : 0;
        }
    }

    /** The offset of the first write that begins after a damaged one, or else the limit. */
    long nextWriteAfter(long damaged, long limit) throws IOException {
        JournalRecord record = new JournalRecord();
        byte[] window = new byte[READ_BYTES + JournalRecord.HEADER_BYTES];
        for (long start = damaged + 1; start < limit; start += READ_BYTES) {
            int length = (int) Math.min(window.length, limit - start);
            bytes.read(start, window, 0, length);
            for (int i = 0; i + JournalRecord.HEADER_BYTES <= length; i++) {
                if (record.beginsWrite(window, i)) {
                    return start + i;
                }
            }
        }
        return limit;
    }

    /** Keeps a copy of a damaged file, and returns the error that tells of it. */
    static CorruptDataException damage(JournalBytes bytes, long from, long to) throws IOException {
        return new CorruptDataException("The journal " + bytes + " is damaged from byte " + from + " to " + to
                + ", as after a power cut, and the ticks there cannot be committed. A copy is kept as "
                + bytes.keepCopy());
    }

    private static InputStream stream(JournalBytes bytes, long from, long to) {
        InputStream range = new InputStream() {
            private long offset = from;

            @Override
            public int read(byte[] target, int targetOffset, int length) throws IOException {
                if (offset == to) {
                    return -1;
                }
                int count = (int) Math.min(Math.min(length, READ_BYTES), to - offset);
                bytes.read(offset, target, targetOffset, count);
                offset += count;
                return count;
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }
        };
        return new BufferedInputStream(range, READ_BYTES);
    }
}
