package io.ticklake.importer.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Filter;
import io.ticklake.importer.internal.map.Settings;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * What a table records of a loaded file, as one batch id. Texts are hashed, and empty where there was none.
 *
 * @param place its folder and name, without the marks of packing
 * @param name its name, without the marks of packing or of a copy
 * @param meaning the symbol and date that its path gave its ticks
 * @param part the key or the cells of the record prefix, one after the other, so that a wider part starts a narrower
 * @param filter what its rows had to pass
 */
record Receipt(String place, String name, long bytes, String checksum, String meaning, String part, String filter) {
    static final String ID_PREFIX = "import/";

    private static final int IDENTITY_DIGITS = 16;
    private static final int SETTING_DIGITS = 8;

    static Receipt of(Input file, String checksum, Settings settings) {
        return new Receipt(
                hash(file.place(), IDENTITY_DIGITS),
                hash(file.originalName(), IDENTITY_DIGITS),
                file.bytes(),
                checksum,
                settings.meaningOf(file.fullName())
                        .map(meaning -> hash(meaning, IDENTITY_DIGITS))
                        .orElse(""),
                settings.part().stream().map(cell -> hash(cell, SETTING_DIGITS)).collect(Collectors.joining()),
                settings.where()
                        .map(Filter::toString)
                        .map(filter -> hash(filter, SETTING_DIGITS))
                        .orElse(""));
    }

    /** Whether a batch id was made by {@link #id()}. */
    static boolean isId(String id) {
        return id.matches(ID_PREFIX + "\\w+/\\w+/\\d{1,18}(/\\w*){4}");
    }

    static Receipt parse(String id) {
        String[] parts = id.substring(ID_PREFIX.length()).split("/", -1);
        return new Receipt(parts[0], parts[1], Long.parseLong(parts[2]), parts[3], parts[4], parts[5], parts[6]);
    }

    String id() {
        return ID_PREFIX + String.join("/", place, name, Long.toString(bytes), checksum, meaning, part, filter);
    }

    /** Equal for a file and its copies. */
    String content() {
        return name + "/" + bytes + "/" + checksum;
    }

    boolean choosesSameRows(Receipt other) {
        return part.equals(other.part) && filter.equals(other.filter);
    }

    /** Whether, of equal bytes, both would take some of the same ticks. Two filters count as taking different ones. */
    boolean overlaps(Receipt other) {
        return (part.startsWith(other.part) || other.part.startsWith(part))
                && agree(filter, other.filter)
                && (place.equals(other.place) || agree(meaning, other.meaning));
    }

    private static boolean agree(String one, String other) {
        return one.isEmpty() || other.isEmpty() || one.equals(other);
    }

    private static String hash(String text, int digits) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, digits);
    }
}
