package io.ticklake.importer.internal.dbn;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.dbn.Layout.Slot;
import io.ticklake.importer.internal.dbn.Layouts.RecordType;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.TypedSource;
import io.ticklake.importer.internal.value.TimeText;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Vector;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The records of one type in a DBN file, with the columns that Databento's CSV has for the latest version. The last column
 * is {@code symbol}, unless no mapping comes before the first record.
 */
public final class DbnSource extends TypedSource {
    private static final List<String> FIRST_COLUMNS =
            List.of("ts_recv", "ts_event", "rtype", "publisher_id", "instrument_id");

    /** By their numbers in the metadata. */
    private static final List<String> SCHEMAS = List.of(("mbo mbp-1 mbp-10 tbbo trades ohlcv-1s ohlcv-1m ohlcv-1h"
                    + " ohlcv-1d definition statistics status imbalance ohlcv-eod cmbp-1 cbbo-1s cbbo-1m tcbbo bbo-1s bbo-1m")
            .split(" ", -1));

    private final Metadata metadata;
    private final Records records;
    private final DoubleSupplier progress;

    /** Whether the user chose the type, so that records of others are passed over. */
    private final boolean chosen;

    private final RecordType type;
    private final Layout layout;

    /** The time whose UTC date picks a record's symbol. */
    private final Slot mappedTime;

    private final List<FieldDecoder> decoders = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final ByteBuffer piece;
    private long[] recordNumbers = {};
    private boolean hasRecord;

    public DbnSource(InputStream bytes, Settings settings, DoubleSupplier progress) throws IOException {
        super(settings::keeps);
        InputStream input = new BufferedInputStream(bytes);
        this.progress = progress;
        this.metadata = new Metadata(input);
        this.records = new Records(input, metadata);
        this.hasRecord = records.next();
        this.chosen = settings.text(Setting.RECORDS).isPresent();
        this.type = settings.get(Setting.RECORDS).isPresent()
                ? typeNamed(settings.get(Setting.RECORDS).orElseThrow())
                : firstType();
        this.layout = type.layout(metadata.version, metadata.tsOut);
        this.mappedTime = layout.slots().getOrDefault("ts_recv", layout.slot("ts_event"));
        skipOtherTypes();
        chooseFields(settings);
        this.piece = ByteBuffer.allocate(pieceRows() * layout.bytes()).order(LITTLE_ENDIAN);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public Optional<String> vendor() {
        return Optional.of(FieldDecoder.VENDOR);
    }

    @Override
    public Optional<String> barLength() {
        return type.barLength();
    }

    @Override
    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        all.addAll(records.notes());
        return all;
    }

    @Override
    public double progress() {
        return progress.getAsDouble();
    }

    @Override
    public void close() {}

    @Override
    protected @Nullable List<Vector> read() throws IOException {
        if (!hasRecord) {
            return null;
        }
        List<Vector> columns = newVectors();
        BytesVector symbols = columns.size() > decoders.size() ? (BytesVector) columns.get(decoders.size()) : null;
        recordNumbers = new long[pieceRows()];
        piece.clear();
        for (int row = 0; hasRecord && piece.hasRemaining(); row++) {
            records.requireLength(layout);
            recordNumbers[row] = records.number();
            records.copyTo(piece);
            if (symbols != null) {
                long day = mappedTime.read(records.buffer, records.start()) / TimeText.NANOS_PER_DAY;
                metadata.symbols.addTo(symbols, records.instrument(), (int) day);
            }
            hasRecord = records.next();
            skipOtherTypes();
        }
        for (int field = 0; field < decoders.size(); field++) {
            decoders.get(field).decode(piece, layout.bytes(), columns.get(field), places());
        }
        return columns;
    }

    @Override
    protected IntFunction<String> places() {
        long[] numbers = recordNumbers;
        return row -> "record " + numbers[row];
    }

    private void chooseFields(Settings settings) {
        Layout latest = type.layout(Layouts.LATEST_VERSION, metadata.tsOut);
        Set<String> names = new LinkedHashSet<>(FIRST_COLUMNS);
        names.retainAll(latest.slots().keySet());
        names.addAll(type.leading());
        names.addAll(latest.slots().keySet());
        for (String name : names) {
            decoders.add(FieldDecoder.of(
                    name, latest.slot(name).isText(), layout.slots().get(name)));
        }
        List<String> retired = new ArrayList<>();
        layout.slots().forEach((name, slot) -> {
            if (!names.contains(name) && settings.text(Setting.COLUMNS).isPresent() && settings.keeps(name)) {
                decoders.add(FieldDecoder.of(name, slot.isText(), slot));
            } else if (!names.contains(name)) {
                retired.add(name);
            }
        });
        if (!retired.isEmpty() && settings.text(Setting.COLUMNS).isEmpty()) {
            notes.add("The latest DBN has no " + String.join(", ", retired) + ", so they were left out; "
                    + Setting.COLUMNS.with("*") + " keeps them");
        }
        decoders.forEach(decoder -> fields.add(decoder.field()));
        if (!metadata.symbols.isEmpty()) {
            fields.add(new Field("symbol", ColumnType.STRING, false));
        } else if (hasRecord && !settings.isOwn(Setting.SYMBOL) && !settings.isOwn(Setting.SYMBOL_COLUMN)) {
            notes.add("A DBN file maps no symbols, so each instrument's id stands in");
        }
    }

    private void skipOtherTypes() throws IOException {
        for (; hasRecord && records.type() != type.code(); hasRecord = records.next()) {
            RecordType other = currentType();
            if (!chosen) {
                records.requireLength(other.layout(metadata.version, metadata.tsOut));
                throw new InvalidInputException("record " + records.number() + " is of the schema " + other
                        + ", and those before it are of " + type + "; import each into its own table, with "
                        + Setting.RECORDS.with(type) + " and " + Setting.RECORDS.with(other));
            }
        }
    }

    private RecordType firstType() throws IOException {
        // A file without records gives no rows, whichever type it is taken for.
        return hasRecord
                ? currentType()
                : typeNamed(SCHEMAS.get(metadata.schema < SCHEMAS.size() ? metadata.schema : 0));
    }

    private RecordType currentType() throws IOException {
        for (RecordType known : Layouts.all()) {
            if (known.code() == records.type()) {
                return known;
            }
        }
        throw new IOException("record " + records.number() + " is of the unknown type " + records.type());
    }

    private static RecordType typeNamed(String schema) {
        return Layouts.all().stream()
                .filter(known -> known.schemas().stream().anyMatch(schema::equalsIgnoreCase))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(Setting.RECORDS + " names '" + schema
                        + "', but the schemas of DBN are "
                        + Layouts.all().stream().map(RecordType::toString).collect(Collectors.joining(", "))));
    }
}
