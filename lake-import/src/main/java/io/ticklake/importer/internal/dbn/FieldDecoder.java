package io.ticklake.importer.internal.dbn;

import io.ticklake.ColumnType;
import io.ticklake.importer.internal.dbn.Layout.Slot;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one field of a run of records. Its type, scale and nulls come from Databento's preset, so that they are those of
 * the same column in a CSV file. Immutable.
 */
final class FieldDecoder {
    static final String VENDOR = "databento";

    private static final Settings PRESET = new Settings(Preset.builtIn(VENDOR), Map.of(), "");
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    /** Matching a name against the preset takes longer than reading a small file. The layouts bound the entries. */
    private static final Map<Key, FieldDecoder> KNOWN = new ConcurrentHashMap<>();

    private record Key(String name, boolean text, @Nullable Slot slot) {}

    private final String name;
    private final ColumnType type;
    private final boolean text;
    private final int decimals;
    private final double divisor;
    private final long[] placeholders;
    private final @Nullable Slot slot;

    private FieldDecoder(String name, boolean text, @Nullable Slot slot) {
        this.name = name;
        this.text = text;
        this.slot = slot;
        this.decimals = text ? 0 : PRESET.get(Setting.SCALE_WHOLE, name).orElse(0);
        this.divisor = (double) Values.powerOfTen(decimals);
        boolean label = decimals == 0 && !Names.isAmount(name) && Names.isLabel(name);
        this.type = text
                ? ColumnType.STRING
                : PRESET.get(Setting.TYPE, name).orElse(label ? ColumnType.INT64 : ColumnType.DOUBLE);
        this.placeholders = PRESET.get(Setting.NULL, name).orElse(List.of()).stream()
                .mapToLong(Long::parseUnsignedLong)
                .toArray();
    }

    /**
     * For a field that is {@code text} or a number.
     *
     * @param slot null if the file's version does not have the field yet
     */
    static FieldDecoder of(String name, boolean text, @Nullable Slot slot) {
        return KNOWN.computeIfAbsent(new Key(name, text, slot), key -> new FieldDecoder(name, text, slot));
    }

    Field field() {
        return new Field(name, type, false);
    }

    /** Adds the value of each record, of {@code stride} bytes, before the buffer's position. */
    void decode(ByteBuffer records, int stride, Vector target, IntFunction<String> places) throws IOException {
        int rows = records.position() / stride;
        target.reserve(rows);
        for (int row = 0; row < rows; row++) {
            if (slot == null) {
                addDefault(target);
            } else if (text) {
                addText(slot, records, row * stride, (BytesVector) target);
            } else {
                long value = slot.read(records, row * stride);
                if (isPlaceholder(value)) {
                    target.addNull();
                } else if (value < 0 && slot.kind() == 'u' && !type.equals(ColumnType.INT64)) {
                    throw new IOException(places.apply(row) + " has the " + name + " " + Long.toUnsignedString(value));
                } else {
                    addNumber(value, target);
                }
            }
        }
    }

    private static void addText(Slot slot, ByteBuffer records, int start, BytesVector target) {
        int length = slot.textLength(records, start);
        if (length == 0) {
            target.addNull();
        } else {
            target.add(records.array(), records.arrayOffset() + start + slot.offset(), length);
        }
    }

    private void addNumber(long value, Vector target) {
        if (target instanceof BytesVector code) {
            code.add(Values.utf8(Long.toString(value)));
        } else if (type.kind() != ColumnType.Kind.DOUBLE) {
            Values.addStored(target, value);
        } else {
            // Dividing two exact doubles rounds once, as reading the decimal's text does.
            double scaled = value > -EXACT_IN_DOUBLE && value < EXACT_IN_DOUBLE
                    ? (double) value / divisor
                    : BigDecimal.valueOf(value, decimals).doubleValue();
            Values.addStored(target, Double.doubleToRawLongBits(scaled));
        }
    }

    /** Older definitions have no legs, which version 3 writes as zeros, no prices and the side N. */
    private void addDefault(Vector target) {
        if (name.equals("leg_side")) {
            Values.add(target, "N");
        } else if (text || decimals != 0) {
            target.addNull();
        } else {
            addNumber(0, target);
        }
    }

    private boolean isPlaceholder(long value) {
        for (long placeholder : placeholders) {
            if (value == placeholder) {
                return true;
            }
        }
        return false;
    }
}
