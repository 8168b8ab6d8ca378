package io.ticklake.internal.expr;

import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.Values;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** A pattern of LIKE, matched on UTF-8 bytes: {@code %} stands for any text, and {@code _} for any one character. */
final class LikePattern {
    private static final int ANY_TEXT = -1;
    private static final int ANY_CHARACTER = -2;

    /** Each is an unsigned byte or a wildcard. */
    private final int[] parts;

    LikePattern(String pattern, String escape) {
        IntStream.Builder found = IntStream.builder();
        for (PrimitiveIterator.OfInt characters = pattern.codePoints().iterator(); characters.hasNext(); ) {
            String character = Character.toString(characters.nextInt());
            boolean escaped = character.equals(escape);
            if (escaped && !characters.hasNext()) {
                throw new Types.Mismatch("the pattern ends with its escape character");
            } else if (!escaped && (character.equals("%") || character.equals("_"))) {
                found.add(character.equals("%") ? ANY_TEXT : ANY_CHARACTER);
            } else {
                for (byte unit : Values.utf8(escaped ? Character.toString(characters.nextInt()) : character)) {
                    found.add(Byte.toUnsignedInt(unit));
                }
            }
        }
        parts = found.build().toArray();
    }

    /** After a mismatch only the last {@code %} takes more text, so no pattern takes exponential time. */
    boolean matches(BytesPool pool, int id) {
        byte[] text = pool.bytes();
        int at = pool.start(id);
        int end = at + pool.length(id);
        int part = 0;
        int retryPart = -1;
        int retryAt = at;
        while (at < end) {
            boolean more = part < parts.length;
            if (more && parts[part] == ANY_TEXT) {
                retryPart = ++part;
                retryAt = at;
            } else if (more && parts[part] == ANY_CHARACTER) {
                part++;
                at = nextCharacter(text, at, end);
            } else if (more && parts[part] == Byte.toUnsignedInt(text[at])) {
                part++;
                at++;
            } else if (retryPart >= 0) {
                retryAt = nextCharacter(text, retryAt, end);
                part = retryPart;
                at = retryAt;
            } else {
                return false;
            }
        }
        while (part < parts.length && parts[part] == ANY_TEXT) {
            part++;
        }
        return part == parts.length;
    }

    private static int nextCharacter(byte[] text, int at, int end) {
        int next = at + 1;
        while (next < end && (text[next] & 0xc0) == 0x80) {
            next++;
        }
        return next;
    }
}
