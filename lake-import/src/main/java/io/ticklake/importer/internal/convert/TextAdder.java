package io.ticklake.importer.internal.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.importer.internal.value.Cells;
import io.ticklake.internal.SpreadsheetText;
import io.ticklake.internal.batch.BytesVector;
import java.util.function.Consumer;

/**
 * Adds cells to a column of text. Symbols and venues are short and repeat, so their ids are cached under their
 * characters, packed in a long.
 */
final class TextAdder implements Consumer<Cells> {
    /** Seven bits for each character, and a leading 1 that marks the length. */
    private static final int MAX_PACKED_CHARS = 9;

    private static final int SLOT_BITS = 10;

    private final BytesVector target;
    private final boolean escaped;
    private final long[] keys = new long[1 << SLOT_BITS];
    private final int[] ids = new int[1 << SLOT_BITS];
    private byte[] utf8 = new byte[64];

    /** In {@code escaped} text, an apostrophe guards what a spreadsheet would run. */
    TextAdder(BytesVector target, boolean escaped) {
        this.target = target;
        this.escaped = escaped;
    }

    @Override
    public void accept(Cells cell) {
        char[] chars = cell.chars();
        long key = 1;
        int allBits = 0;
        for (int at = cell.start(), end = cell.end(); at < end; at++) {
            allBits |= chars[at];
            key = key << 7 | chars[at];
        }
        if (escaped && cell.start() < cell.end() && chars[cell.start()] == '\'') {
            target.add(SpreadsheetText.unescape(cell.toString()).getBytes(UTF_8));
        } else if (allBits >= 0x80) {
            target.add(cell.toString().getBytes(UTF_8));
        } else if (cell.end() - cell.start() > MAX_PACKED_CHARS) {
            target.addId(internAscii(cell));
        } else {
            int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
            if (keys[slot] != key) {
                keys[slot] = key;
                ids[slot] = internAscii(cell);
            }
            target.addId(ids[slot]);
        }
    }

    private int internAscii(Cells cell) {
        int length = cell.end() - cell.start();
        if (length > utf8.length) {
            utf8 = new byte[length * 2];
        }
        for (int i = 0; i < length; i++) {
            utf8[i] = (byte) cell.chars()[cell.start() + i];
        }
        return target.pool().intern(utf8, 0, length);
    }
}
