package io.ticklake.txlog.internal.codec;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.OnDuplicate;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.TickKey;
import io.ticklake.Tuning;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.PartitionColumns;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.internal.TableFacts;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import io.ticklake.txlog.internal.action.Metadata;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** A {@link TableSpec} as a Delta schema and {@code ticklake.*} table properties. */
public final class SpecCodec {
    /** The newest meaning of the {@code ticklake.*} names that this code knows. */
    public static final int FORMAT_VERSION = 2;

    /** What a table records unless it uses something that a reader of this format would misread or break. */
    private static final int OLDEST_FORMAT = 1;

    private static final String FORMAT = "ticklake.formatVersion";
    private static final String PARTITIONING = "ticklake.partitioning";
    private static final String LAYOUT = "ticklake.layout";
    private static final String SLICE_ROWS = "ticklake.sliceRows";
    private static final String PAGE_ROWS = "ticklake.pageRows";
    private static final String FILE_BYTES = "ticklake.targetFileBytes";
    private static final String COMPRESSION = "ticklake.compression";
    private static final String TUNING = "ticklake.tuning";
    private static final String RETENTION = "ticklake.retention";

    private static final String ON_DUPLICATE = "ticklake.onDuplicate";
    private static final String IMPORT_MAPPING = "ticklake.importMapping";
    private static final String DROPPED = "ticklake.dropped";
    private static final String TOMBSTONE_RETENTION = "delta.deletedFileRetentionDuration";
    private static final Duration DEFAULT_RETENTION = Duration.ofDays(7);

    /** Other engines know nothing of our tags, so their clean-up is switched off and retention is left to us. */
    private static final Map<String, String> KEEP_HISTORY = Map.of(
            TOMBSTONE_RETENTION,
            "interval 36500 days",
            "delta.logRetentionDuration",
            "interval 36500 days",
            "delta.enableExpiredLogCleanup",
            "false");

    private SpecCodec() {}

    public static Metadata encode(TableSpec spec, long timeMillis) {
        FileOptions files = spec.fileOptions();
        List<String> partitionColumns = partitionColumns(spec);
        Map<String, String> properties = new HashMap<>(KEEP_HISTORY);
        properties.putAll(DeltaStats.indexProperty(spec, partitionColumns));
        Json.object(
                        FORMAT, OLDEST_FORMAT,
                        PARTITIONING, spec.partitioning(),
                        LAYOUT, files.layout(),
                        SLICE_ROWS, files.sliceRows(),
                        PAGE_ROWS, files.pageRows(),
                        FILE_BYTES, files.targetFileBytes(),
                        COMPRESSION, files.compression(),
                        TUNING, files.tuning(),
                        RETENTION, DEFAULT_RETENTION)
                .forEach((name, value) -> properties.put(name, value.toString()));
        List<Column> columns = new ArrayList<>(spec.schema().columns());
        derivedColumn(spec.partitioning()).ifPresent(columns::add);
        Metadata metadata = withFacts(
                DeltaSchema.newTable(columns, partitionColumns, properties, timeMillis), spec, PhysicalNames.NONE);
        return spec.key() == null ? metadata : withKey(metadata, spec.key(), PhysicalNames.NONE);
    }

    /**
     * Records a spec's {@link TableFacts}. A reader of format 1 tells bars by their columns; where that gives the wrong
     * answer it would replay rows too early, so the table needs format 2. So do series, which it would mix, and a look-ahead.
     * Facts that are recorded already stay as they are.
     */
    public static Metadata withFacts(Metadata metadata, TableSpec spec, PhysicalNames names) {
        Metadata recorded = metadata.configuration().containsKey(TableFacts.BARS)
                ? metadata
                : with(metadata, ColumnRoles.asStored(TableFacts.of(spec).toProperties(), names));
        boolean misread = spec.holdsBars() != BarColumns.areBarsInFormatOne(spec.schema())
                || !spec.seriesColumns().isEmpty()
                || spec.looksAhead();
        return misread ? with(recorded, Map.of(FORMAT, "2")) : recorded;
    }

    /** How the importer reads this table's files. Only the importer knows what the text means. */
    public static Optional<String> importMapping(Metadata metadata) {
        return Optional.ofNullable(metadata.configuration().get(IMPORT_MAPPING));
    }

    public static Metadata withImportMapping(Metadata metadata, String mapping) {
        return with(metadata, Map.of(IMPORT_MAPPING, mapping));
    }

    /** A writer of format 1 would store duplicates, so a key needs format 2. */
    public static Metadata withKey(Metadata metadata, TickKey key, PhysicalNames names) {
        return with(
                metadata,
                Map.of(
                        FORMAT,
                        "2",
                        ColumnRoles.KEY_COLUMNS,
                        Json.print(key.columns().stream().map(names::of).toList()),
                        ON_DUPLICATE,
                        key.onDuplicate().toString()));
    }

    public static Metadata withRetention(Metadata metadata, Duration retention) {
        return with(metadata, Map.of(RETENTION, retention.toString()));
    }

    /** The metadata with the retention of another, if that names one. */
    public static Metadata withRetentionOf(Metadata other, Metadata metadata) {
        String retention = other.configuration().get(RETENTION);
        return retention == null ? metadata : with(metadata, Map.of(RETENTION, retention));
    }

    /** Marks a table whose files are being deleted. A writer of format 1 would carry on, so this needs format 2. */
    public static Metadata dropped(Metadata metadata) {
        return with(metadata, Map.of(FORMAT, "2", DROPPED, "true"));
    }

    public static boolean isDropped(Metadata metadata) {
        return metadata.configuration().containsKey(DROPPED);
    }

    /** Whether other engines are still told to keep every tombstone in the checkpoints that they write. */
    public static boolean keepsTombstones(Metadata metadata) {
        return Objects.equals(
                KEEP_HISTORY.get(TOMBSTONE_RETENTION), metadata.configuration().get(TOMBSTONE_RETENTION));
    }

    /** The format in which TickLake wrote the table, or empty if it is some other Delta table. */
    public static OptionalInt formatVersion(Metadata metadata) {
        String version = metadata.configuration().get(FORMAT);
        return version == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(version));
    }

    /** Reads the spec of a table that has a {@link #formatVersion}. */
    public static TableSpec decode(Metadata metadata, DeltaSchema schema) {
        Map<String, String> named = ColumnRoles.asNamedNow(metadata.configuration(), schema);
        Fields properties = new Fields(named);
        Partitioning partitioning = Partitioning.parse(properties.string(PARTITIONING));
        List<Column> stored = new ArrayList<>(schema.flat().columns());
        derivedColumn(partitioning)
                .ifPresent(derived -> stored.removeIf(
                        column -> schema.names().of(column.name()).equalsIgnoreCase(derived.name())));
        // delta-rs makes every column nullable when it merges schemas. A null that does come is refused as it is read.
        List<String> neverNull = Stream.of(TableFacts.TIME, TableFacts.SYMBOL, TableFacts.SEQUENCE)
                .map(properties::optionalString)
                .toList();
        stored.replaceAll(
                column -> neverNull.contains(column.name()) ? Column.required(column.name(), column.type()) : column);
        String tuning = properties.optionalString(TUNING);
        TableSpec spec = TableSpec.of(
                        new Schema(stored), properties.string(TableFacts.TIME), properties.string(TableFacts.SYMBOL))
                .session(Session.of(properties.string(TableFacts.SESSION)))
                .partitioning(partitioning)
                .fileOptions(FileOptions.DEFAULTS
                        .layout(Layout.parse(properties.string(LAYOUT)))
                        .sliceRows(Integer.parseInt(properties.string(SLICE_ROWS)))
                        .pageRows(Integer.parseInt(properties.string(PAGE_ROWS)))
                        .targetFileBytes(Long.parseLong(properties.string(FILE_BYTES)))
                        .compression(Compression.parse(properties.string(COMPRESSION)))
                        .tuning(tuning == null ? FileOptions.DEFAULTS.tuning() : Tuning.parse(tuning)));
        String sequence = properties.optionalString(TableFacts.SEQUENCE);
        spec = sequence == null ? spec : spec.sequenceColumn(sequence);
        Optional<TableFacts> facts = TableFacts.fromProperties(named);
        spec = facts.isEmpty() ? spec : facts.get().applyTo(spec);
        String keyColumns = properties.optionalString(ColumnRoles.KEY_COLUMNS);
        return keyColumns == null
                ? spec
                : spec.key(Json.parseStrings(keyColumns), OnDuplicate.parse(properties.string(ON_DUPLICATE)));
    }

    /** What a table records about its rows, whether or not its columns still make a spec. */
    public static Optional<TableFacts> facts(Metadata metadata, DeltaSchema schema) {
        return TableFacts.fromProperties(ColumnRoles.asNamedNow(metadata.configuration(), schema));
    }

    public static Duration retention(Metadata metadata) {
        String text = metadata.configuration().get(RETENTION);
        return text == null ? DEFAULT_RETENTION : Duration.parse(text);
    }

    public static List<String> partitionColumns(TableSpec spec) {
        return switch (spec.partitioning()) {
            case DAY -> List.of(TableSpec.DATE);
            case MONTH -> List.of(PartitionColumns.MONTH);
            case DAY_AND_SYMBOL -> List.of(TableSpec.DATE, spec.symbolColumn());
            case NONE -> List.of();
        };
    }

    private static Metadata with(Metadata metadata, Map<String, String> changed) {
        Map<String, String> properties = new HashMap<>(metadata.configuration());
        properties.putAll(changed);
        return metadata.with(metadata.schemaString(), Map.copyOf(properties));
    }

    private static Optional<Column> derivedColumn(Partitioning partitioning) {
        return switch (partitioning) {
            case DAY, DAY_AND_SYMBOL -> Optional.of(Column.optional(TableSpec.DATE, ColumnType.DATE));
            case MONTH -> Optional.of(Column.optional(PartitionColumns.MONTH, ColumnType.STRING));
            case NONE -> Optional.empty();
        };
    }
}
