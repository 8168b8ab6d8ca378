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
    private final LoadOptions options;
    private final Inputs inputs;
    private final Optional<Table> existing;
    private final FileSettings settings;
    private final TableSpec spec;

    /** Reads the start of the inputs, and writes nothing. */
    public Destination(
            Lake lake, String name, TableOptions wanted, UserSettings user, LoadOptions options, Inputs inputs) {
        this.lake = lake;
        this.name = name;
        this.wanted = wanted;

        this.options = options;
        this.inputs = inputs;
        this.existing = lake.findTable(name);
        Snapshot now = existing.isPresent() ? existing.get().snapshot() : null;
        Optional<String> remembered =
                now == null ? Optional.empty() : BulkAccess.loads(now).importMapping();
        FileSettings given = new FileSettings(user, user.base(remembered.map(Preset::remembered)), wanted.remember());
        Sampling sampling = new Sampling(inputs.files(), given, options);
        Sampling.Finding found = now != null
                ? new Sampling.Finding(now.spec(), given)
                : sampling.newTable(wanted.template(), wanted.session());
        TableSpec present = now != null ? found.spec() : keyed(found.spec());
        requireKey(present);
        this.spec = wanted.addColumns() ? sampling.widened(present) : present;
        this.settings = found.settings();
        noteRememberedFilter(given.of(inputs.files().get(0).fullName()));
    }

    public ImportResult load(Consumer<ImportProgress> listener, Consumer<ImportResult> failureListener) {
        Optional<Table> created = existing.isPresent() ? Optional.empty() : create();
        Table table = existing.isPresent() ? existing.get() : created.orElseGet(() -> lake.table(name));
        TableSpec present = table.snapshot().spec();
        requireKey(present);
        for (Column column : spec.schema().columns()) {
            if (wanted.addColumns() && present.schema().find(column.name()).isEmpty()) {
                table.addColumn(column.name(), column.type());
            }
        }
        // A mapping that was found for the sampled spec need not fit a table that another import has made meanwhile.
        FileSettings fitting = created.isPresent() ? settings : settings.fresh();
        return new Load(table, BulkAccess.of(lake).resources(), options, fitting, listener)
                .run(inputs, failureListener);
    }

    public ImportPreview preview(int rows) {
        Filter replaced = options.replaced();
        if (replaced != null && existing.isPresent()) {
            inputs.notes().add(ReplacedRows.describe(existing.get().snapshot(), replaced));
        }
        return DryRun.of(inputs, spec, settings.fresh(), rows);
    }

    private void noteRememberedFilter(Settings first) {
        Filter where = first.isRemembered(Setting.WHERE) ? first.where() : null;
        if (where != null) {
            inputs.notes()
                    .add("Only rows with " + where + " are taken, as the table remembers; --where true takes all");
        }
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

    /** Empty if another import came first. */
    private Optional<Table> create() {
        try {
            return Optional.of(lake.createTable(name, spec));
        } catch (AlreadyExistsException e) {
            if (lake.findTable(name).isEmpty()) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
