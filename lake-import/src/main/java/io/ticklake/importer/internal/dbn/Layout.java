package io.ticklake.importer.internal.dbn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Where the fields of one type of record lie.
 *
 * @param slots by the field's name, in the order of the bytes
 * @param bytes the record's length
 */
record Layout(Map<String, Slot> slots, int bytes) {
    /**
     * One field's bytes.
     *
     * @param kind {@code i} for a signed integer, {@code u} for an unsigned one, {@code s} for text that is padded with NULs
     */
    record Slot(char kind, int offset, int bytes) {
        boolean isText() {
            return kind == 's';
        }

        /** The integer in the record that starts at an index. An unsigned one of 8 bytes keeps its bits. */
        long read(ByteBuffer records, int start) {
            int at = start + offset;
            long signed = switch (bytes) {
                case Byte.BYTES -> records.get(at);
                case Short.BYTES -> records.getShort(at);
                case Integer.BYTES -> records.getInt(at);
                default -> records.getLong(at);
            };
            return kind == 'i' ? signed : signed & (-1L >>> (Long.SIZE - bytes * Byte.SIZE));
        }

        String readText(ByteBuffer records, int start) {
            return UTF_8.decode(records.slice(start + offset, textLength(records, start)))
                    .toString();
        }

        /** The length of the text in the record that starts at an index. */
        int textLength(ByteBuffer records, int start) {
            int length = 0;
            while (length < bytes && records.get(start + offset + length) != 0) {
                length++;
            }
            return length;
        }
    }

    Slot slot(String name) {
        return requireNonNull(slots.get(name));
    }

    /** Reads fields such as {@code price:i8}, each with its kind and bytes. The name {@code _} stands for unused bytes. */
    static Layout parse(String fields) {
        Map<String, Slot> slots = new LinkedHashMap<>();
        int offset = 0;
        for (String field : fields.strip().split("\\s+", -1)) {
            int colon = field.indexOf(':');
            Slot slot = new Slot(field.charAt(colon + 1), offset, Integer.parseInt(field.substring(colon + 2)));
            slots.put(field.substring(0, colon), slot);
            offset += slot.bytes;
        }
        slots.remove("_");
        return new Layout(slots, offset);
    }
}
