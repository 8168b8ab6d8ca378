package io.ticklake.importer.internal.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.PartitionColumns;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A source with the fields that its path gives: folders such as {@code venue=IEX}, and a name pattern's placeholders. */
public final class PathFields implements Source {
    private static final String NULL_FOLDER = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    private final Source source;
    private final List<Field> fields;
    private final List<String> values;
    private final int ownFields;

    private PathFields(Source source, Map<String, String> more) {
        this.source = source;
        this.fields = new ArrayList<>(source.fields());
        this.ownFields = fields.size();
        this.values = List.copyOf(more.values());
        more.keySet().forEach(name -> fields.add(new Field(name, null, false, null, false, true)));
    }

    /** A column that the file holds itself is left to the file. */
    public static Source addTo(Source source, String path, Settings settings) {
        List<String> names = source.fields().stream().map(Field::name).toList();
        Map<String, String> more = valuesIn(path, settings);
        more.keySet().removeIf(name -> Names.indexOf(names, name) >= 0);
        return more.isEmpty() ? source : new PathFields(source, more);
    }

    /** By column. A null is the empty text. */
    public static Map<String, String> valuesIn(String path, Settings settings) {
        List<String> folders = List.of(path.split("/", -1));
        int first = folders.size() - 1;
        while (first > 0 && folders.get(first - 1).indexOf('=') > 0) {
            first--;
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (String folder : folders.subList(first, folders.size() - 1)) {
            String column = unescape(folder.substring(0, folder.indexOf('=')));
            String value = folder.substring(folder.indexOf('=') + 1);
            boolean inPattern = settings.text(Setting.NAME_PATTERN).orElse("").contains(column + "={");
            // A TickLake table derives the month in its folders' names from the time.
            boolean derived = column.equals(PartitionColumns.MONTH) && DataFileNames.isOurs(DataFileNames.nameOf(path));
            if (!inPattern && !derived) {
                values.put(column, value.equals(NULL_FOLDER) ? "" : unescape(value));
            }
        }
        settings.named(path).ifPresent(match -> values.putAll(match.columns()));
        return values;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public RawRows sample() throws IOException {
        return new Rows(source.sample());
    }

    @Override
    public @Nullable Supplier<RawRows> next() throws IOException {
        Supplier<RawRows> piece = source.next();
        return piece == null ? null : () -> new Rows(piece.get());
    }

    @Override
    public double progress() {
        return source.progress();
    }

    @Override
    public DecimalMark decimalMark(IntPredicate chosen) {
        return source.decimalMark(chosen);
    }

    @Override
    public Map<String, String> properties() {
        return source.properties();
    }

    @Override
    public Optional<String> vendor() {
        return source.vendor();
    }

    @Override
    public Optional<String> barLength() {
        return source.barLength();
    }

    @Override
    public List<String> notes() {
        return source.notes();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    /** Percent escapes only: a plus sign stands for itself. */
    private static String unescape(String text) {
        return URLDecoder.decode(STRAY_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }

    private final class Rows implements RawRows {
        private final RawRows rows;

        Rows(RawRows rows) {
            this.rows = rows;
        }

        @Override
        public int size() {
            return rows.size();
        }

        @Override
        public Cells text(int field) {
            return field < ownFields ? rows.text(field) : Cells.repeating(values.get(field - ownFields));
        }

        @Override
        public @Nullable Vector vector(int field) {
            return field < ownFields ? rows.vector(field) : null;
        }

        @Override
        public String place(int row) {
            return rows.place(row);
        }

        @Override
        public List<String> cells(int row) {
            return rows.cells(row);
        }

        @Override
        public boolean isDelimitedText() {
            return rows.isDelimitedText();
        }

        @Override
        public Map<Integer, String> misshapen() {
            return rows.misshapen();
        }
    }
}
