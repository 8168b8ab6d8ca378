package io.ticklake.importer.internal.columnar;

import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** What Spark, Arrow and pandas record in a Parquet file's keys and values, since its own types have no zones. */
final class WriterMetadata {
    private static final String ARROW = "ARROW:schema";
    private static final String PANDAS = "pandas";
    private static final String SPARK = "org.apache.spark.";

    private final Map<String, String> properties = new HashMap<>();
    private final Map<String, String> zones = new HashMap<>();

    WriterMetadata(Map<String, String> footer) {
        if (footer.containsKey(ARROW)) {
            readArrowSchema(Base64.getMimeDecoder().decode(footer.get(ARROW)));
        } else if (footer.containsKey(PANDAS)) {
            readPandasColumns(footer.get(PANDAS));
        }
        properties.putAll(footer);
    }

    /** The footer's own, and those inside its Arrow schema. */
    Map<String, String> properties() {
        return Collections.unmodifiableMap(properties);
    }

    boolean showsInstants(String column) {
        return zones.containsKey(column) || properties.keySet().stream().anyMatch(key -> key.startsWith(SPARK));
    }

    @Nullable
    ZoneId zoneOf(String column) {
        return Field.zoneNamed(zones.get(column));
    }

    /** An IPC message: the mark 0xFFFFFFFF (since Arrow 0.15), a length, and a flatbuffer. */
    private void readArrowSchema(byte[] message) {
        ByteBuffer bytes = ByteBuffer.wrap(message);
        bytes.position(bytes.getInt(0) == -1 ? 2 * Integer.BYTES : Integer.BYTES);
        Schema schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
        Source.requireFewColumns(Math.max(schema.fieldsLength(), schema.customMetadataLength()));
        for (int i = 0; i < schema.fieldsLength(); i++) {
            if (schema.fields(i).typeType() == Type.Timestamp) {
                addZone(schema.fields(i).name(), ((Timestamp) schema.fields(i).type(new Timestamp())).timezone());
            }
        }
        for (int i = 0; i < schema.customMetadataLength(); i++) {
            KeyValue entry = schema.customMetadata(i);
            properties.put(entry.key(), Objects.requireNonNullElse(entry.value(), ""));
        }
    }

    private void readPandasColumns(String json) {
        for (Object element : Json.parse(json).list("columns")) {
            Fields column = Fields.of(element);
            Object name = column.get("field_name") != null ? column.get("field_name") : column.get("name");
            addZone(String.valueOf(name), column.object("metadata").optionalString("timezone"));
        }
    }

    private void addZone(String column, @Nullable String zone) {
        if (zone != null && !zone.isEmpty()) {
            zones.put(column, zone);
        }
    }
}
