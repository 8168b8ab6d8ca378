package io.ticklake.importer.internal.load;

import io.ticklake.Column;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickKey;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.ImportPreview;
import io.ticklake.importer.ImportProgress;
import io.ticklake.importer.ImportResult;
import io.ticklake.importer.internal.find.Inputs;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.setting.UserSettings;
import io.ticklake.importer.internal.source.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The table that some inputs go into: the spec that it has or is to get, and the mapping under which they are read. */
public final class Destination {
    private final Lake lake;
    private final String name;
    private final TableOptions wanted;
    private final UserSettings settings;
    private final LoadOptions options;
    private final Inputs inputs;
    private final Optional<Table> existing;
    private final Preset base;
    private final Sampling sampling;
    private final TableSpec spec;

    /** Reads the start of the inputs, and writes nothing. */
    public Destination(
            Lake lake, String name, TableOptions wanted, UserSettings settings, LoadOptions options, Inputs inputs) {
        this.lake = lake;
        this.name = name;
        this.wanted = wanted;
        this.settings = settings;
        this.options = options;
        this.inputs = inputs;
        this.existing = lake.findTable(name);
        Optional<Snapshot> now = existing.map(Table::snapshot);
        this.base = settings.base(
                now.flatMap(table -> BulkAccess.loads(table).importMapping()).map(Preset::remembered));
        this.sampling = new Sampling(inputs.files(), options.with(settings.on(base)));
        TableSpec present =
                now.map(Snapshot::spec).orElseGet(() -> keyed(sampling.newSpec(wanted.template(), wanted.session())));
        requireKey(present);
        this.spec = wanted.addColumns() ? sampling.widened(present) : present;
        noteRememberedFilter();
    }

    public ImportResult load(Consumer<ImportProgress> listener) {
        Table table = existing.orElseGet(() -> create(spec));
        TableSpec present = table.snapshot().spec();
        requireKey(present);
        for (Column column : spec.schema().columns()) {
            if (wanted.addColumns() && present.schema().find(column.name()).isEmpty()) {
                table.addColumn(column.name(), column.type());
            }
        }
        // Without a remembered mapping, the first file gives the one that the others must fit.
        Optional<Preset> first = wanted.remember() || !base.isRemembered()
                ? sampling.memoryFor(table.snapshot().spec())
                : Optional.empty();
        Consumer<BulkAccess.Write> remember = write -> first.map(Preset::text)
                .ifPresent(wanted.remember() ? write::rememberMapping : write::rememberMappingIfAbsent);
        LoadOptions mapped = options.with(settings.on(first.orElse(base)));
        return new Load(table, BulkAccess.of(lake).resources(), mapped, remember, listener).run(inputs);
    }

    public ImportPreview preview(int rows) {
        Filter replaced = options.replaced();
        if (replaced != null && existing.isPresent()) {
            inputs.notes().add(Replacement.describe(existing.get().snapshot(), replaced));
        }
        return sampling.preview(spec, inputs.notes(), rows);
    }

    private void noteRememberedFilter() {
        Settings first = settings.on(base).apply(inputs.files().get(0).fullName());
        first.get(Setting.WHERE)
                .filter(where -> first.isRemembered(Setting.WHERE) && !where.equals(Filter.all()))
                .ifPresent(where -> inputs.notes()
                        .add("Only rows with " + where + " are taken, as the table remembers; --where true takes all"));
    }

    /** The spec with the key that was asked for, whose columns are named as loosely as in any other option. */
    private TableSpec keyed(TableSpec spec) {
        if (wanted.key() == null) {
            return spec;
        }
        List<String> names = spec.schema().names();
        List<String> columns = wanted.key().columns().stream()
                .map(given -> Names.indexOf(names, given) < 0 ? given : names.get(Names.indexOf(names, given)))
                .toList();
        return spec.key(columns, wanted.key().onDuplicate());
    }

    private void requireKey(TableSpec spec) {
        TickKey key = keyed(spec).key();
        if (key != null && !key.equals(spec.key())) {
            throw new InvalidInputException(
                    "The table " + name + " has " + (spec.key() == null ? "no key" : "the key " + spec.key())
                            + ", and an import gives one only to a new table. Table.dedupe, or 'ticklake dedupe "
                            + BulkAccess.of(lake).locate(name)
                            + " --key-columns \"" + String.join(",", key.columns()) + "\" --on-duplicate "
                            + key.onDuplicate() + "', gives it this one");
        }
    }

    private Table create(TableSpec spec) {
        try {
            return lake.createTable(name, spec);
        } catch (AlreadyExistsException e) {
            // Another load came first.
            return lake.findTable(name).orElseThrow(() -> e);
        }
    }
}
