package io.ticklake.txlog.internal.codec;

import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** Delta's column mapping, as a table's properties and its fields' metadata spell it. */
public final class ColumnMappings {
    private static final String MODE = "delta.columnMapping.mode";
    private static final String MAX_ID = "delta.columnMapping.maxColumnId";
    private static final String ID = "delta.columnMapping.id";
    private static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";

    private ColumnMappings() {}

    /** The mode, in lower case. The property counts only under a protocol that supports the feature. */
    public static String modeOf(Protocol protocol, Metadata metadata) {
        boolean supported =
                protocol.minReaderVersion() == 2 || protocol.readerFeatures().contains("columnMapping");
        return supported ? metadata.configuration().getOrDefault(MODE, "none").toLowerCase(Locale.ROOT) : "none";
    }

    /** Reads the metadata of a schema's fields. */
    static PhysicalNames namesOf(List<?> fields, String mode) {
        if (mode.equals("none")) {
            return PhysicalNames.NONE;
        }
        Map<String, PhysicalNames.Field> mapped = new HashMap<>();
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Object element : fields) {
            Fields marks = Fields.of(element).object("metadata");
            String name = marks.string(PHYSICAL_NAME);
            if (name.isBlank() || !taken.add(name)) {
                throw new IllegalArgumentException(
                        "the physical name '" + name + "' is blank, or is that of two columns");
            }
            mapped.put(Fields.of(element).string("name"), new PhysicalNames.Field(name, marks.count(ID)));
        }
        return new PhysicalNames(mapped, mode.equals("id"));
    }

    /** Gives a new column's metadata a name and an id that no column has had, notes the id in the properties, and returns the name. */
    static String assign(Map<String, Object> marks, Map<String, String> properties) {
        long id = maxId(properties)
                        .orElseThrow(
                                () -> new CorruptDataException("The table has column mapping, but no valid " + MAX_ID))
                + 1;
        String name = "col-" + UUID.randomUUID();
        properties.put(MAX_ID, Long.toString(id));
        marks.put(ID, id);
        marks.put(PHYSICAL_NAME, name);
        return name;
    }

    /** The metadata with the highest id of a later version, which must never fall. */
    public static Metadata withMaxIdOf(Metadata later, Metadata metadata) {
        long highest = maxId(later.configuration()).orElse(0L);
        if (maxId(metadata.configuration()).orElse(highest) >= highest) {
            return metadata;
        }
        Map<String, String> properties = new HashMap<>(metadata.configuration());
        properties.put(MAX_ID, Long.toString(highest));
        return metadata.with(metadata.schemaString(), Map.copyOf(properties));
    }

    private static Optional<Long> maxId(Map<String, String> properties) {
        return Optional.ofNullable(properties.get(MAX_ID))
                .filter(text -> text.matches("\\d{1,9}"))
                .map(Long::valueOf);
    }
}
