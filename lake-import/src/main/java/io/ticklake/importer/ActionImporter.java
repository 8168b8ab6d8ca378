package io.ticklake.importer;

import io.ticklake.Commit;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Session;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.actions.ActionColumns;
import io.ticklake.importer.internal.actions.ActionRows;
import io.ticklake.importer.internal.actions.LeanActions;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.market.Actions;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.Locations;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Loads splits, dividends and changes of ticker into a table of {@link Actions#spec}, which it creates if there is none.
 * Immutable: each refinement returns a new importer.
 *
 * <pre>{@code
 * ActionImporter.into(lake, "actions").load("Lean/Data/equity/usa");
 * }</pre>
 */
public final class ActionImporter {
    private static final ZoneId LEAN_ZONE = ZoneId.of("America/New_York");

    private final Lake lake;
    private final String table;
    private final Mapping mapping;

    private ActionImporter(Lake lake, String table, Mapping mapping) {
        this.lake = lake;
        this.table = table;
        this.mapping = mapping;
    }

    /** An importer into the table of this name. */
    public static ActionImporter into(Lake lake, String table) {
        return new ActionImporter(lake, table, Mapping.automatic());
    }

    /** Says how files are read, as for an {@link Importer}. For LEAN's folders only its zone counts, which is New York's by default. */
    public ActionImporter mapping(Mapping value) {
        return new ActionImporter(lake, table, value);
    }

    /** See {@link #load(List)}. */
    public Commit load(String... inputs) {
        return load(List.of(inputs));
    }

    /**
     * Loads all inputs in one commit. A value replaces the table's of the same time, symbol and column, so a load can be repeated. An
     * input is one of these:
     *
     * <ul>
     *   <li>a local folder with LEAN's {@code factor_files} and {@code map_files};
     *   <li>what an {@link Importer} takes, with Yahoo's columns {@code Dividends} and {@code Stock Splits}. Yahoo states
     *       dividends for today's shares, so the inputs or the table must have all of a symbol's later splits too;
     *   <li>the same with Quandl's {@code ex-dividend} and {@code split_ratio}, or with the table's own columns.
     * </ul>
     *
     * @throws InvalidInputException if an input is none of these, or two disagree. Nothing is committed then.
     */
    public Commit load(List<String> inputs) {
        ActionRows actions = new ActionRows();
        ActionColumns columns = new ActionColumns(actions);
        Session session = Session.UTC;
        for (String input : inputs) {
            Optional<Path> market = Locations.onDisk(input).flatMap(LeanActions::marketOf);
            session = market.isPresent() ? readLean(market.get(), actions) : readColumns(input, columns);
        }
        Optional<Table> existing = lake.findTable(table);
        ActionRows stored = existing.map(this::rowsOf).orElseGet(ActionRows::new);
        columns.finish(stored);
        actions.completeFrom(stored);
        TableSpec spec = Actions.spec().session(session);
        return existing.orElseGet(() -> lake.createTableIfAbsent(table, spec)).append(actions::appendTo);
    }

    private ActionRows rowsOf(Table existing) {
        Snapshot latest = existing.snapshot();
        if (!Objects.equals(latest.spec().key(), Actions.spec().key())) {
            throw new InvalidInputException("The table '" + table + "' lacks the key of a table of actions, so a second"
                    + " load would double them; name a new table");
        }
        ActionRows stored = new ActionRows();
        new ActionColumns(stored).read(latest.scan(), latest.spec(), table);
        return stored;
    }

    private Session readLean(Path market, ActionRows actions) {
        ZoneId zone = Optional.ofNullable(mapping.settings().own().get(Setting.ZONE.name()))
                .map(Setting.ZONE::parse)
                .orElse(LEAN_ZONE);
        new LeanActions(zone, actions).read(market);
        return new Session(zone, LocalTime.MIDNIGHT);
    }

    /** The ordinary importer reads the input, whatever its format and dialect, into a table that is then thrown away. */
    private Session readColumns(String input, ActionColumns columns) {
        try (Lake scratch = TickLake.open(Stores.memory(), LakeOptions.defaults())) {
            Importer.into(scratch, table)
                    .mapping(mapping.set(Setting.BARS.name(), "none"))
                    .partitioning(Partitioning.NONE)
                    .addColumns(true)
                    .load(input);
            Snapshot rows = scratch.table(table).snapshot();
            columns.read(rows.scan(), rows.spec(), input);
            return rows.spec().session();
        }
    }
}
