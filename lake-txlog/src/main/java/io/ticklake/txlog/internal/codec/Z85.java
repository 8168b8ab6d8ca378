package io.ticklake.txlog.internal.codec;

import java.nio.ByteBuffer;
import java.util.Optional;

/** The base 85 encoding in which Delta's log spells deletion vectors and their files' UUIDs: five characters for four bytes. */
final class Z85 {
    private static final String DIGITS =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
    private static final int BLOCK_CHARS = 5;

    private Z85() {}

    /** Empty if the text is not in this encoding. */
    static Optional<ByteBuffer> decode(String text) {
        if (text.length() % BLOCK_CHARS != 0) {
            return Optional.empty();
        }
        ByteBuffer bytes = ByteBuffer.allocate(text.length() / BLOCK_CHARS * Integer.BYTES);
        for (int start = 0; start < text.length(); start += BLOCK_CHARS) {
            long word = 0;
            for (int i = start; i < start + BLOCK_CHARS; i++) {
                int digit = DIGITS.indexOf(text.charAt(i));
                word = word * DIGITS.length() + digit;
                if (digit < 0 || word >>> Integer.SIZE != 0) {
                    return Optional.empty();
                }
            }
            bytes.putInt((int) word);
        }
        return Optional.of(bytes.flip());
    }
}
