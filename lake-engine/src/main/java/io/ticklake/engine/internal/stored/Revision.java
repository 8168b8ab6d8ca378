package io.ticklake.engine.internal.stored;

import static java.util.Objects.requireNonNull;

import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Stored;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a query changes in one version of its table. Not thread-safe.
 *
 * <p>A day is stale if a change of the inputs may reach it, or if someone has changed its rows in the table. A stale day
 * without rows is simply written. Any other is computed and compared first, and replaced only if it differs. So to take a day
 * for stale needlessly costs a read, and never a write.
 */
public final class Revision {
    private static final int MAX_NAMED_DAYS = 10;

    private final StoredQuery query;
    private final QueryMemory memory;
    private final FileSet table;
    private final BiConsumer<TickSource, BatchSink> converter;
    private final InputChanges inputs;
    private final TimeSet range;

    /** The query's days whose files in the table have changed since its last run. */
    private final Set<TimeRange> touched;

    // The table's rows of the stale and the touched days, within the query's range and beyond it.
    private final DayHashes held;
    private final DayHashes beyond;

    private final Set<TimeRange> kept;
    private final List<TimeRange> outdated;
    private final TimeSet stale;

    /** The stale days that are not written: those that are kept, and those that are right as they are. */
    private final Set<TimeRange> spared = new HashSet<>();

    /** The days whose rows go. */
    private final Map<TimeRange, Difference> replaced = new HashMap<>();

    /** The days that are right as they are, though they are not as the last run left them. */
    private final Map<TimeRange, QueryMemory.Day> adopted = new HashMap<>();

    private final DayHashes written;

    /** The query's own rows of a day have these symbols, where none stands for all, and another hash than it gives now. */
    private record Difference(Set<String> symbols, LossCheck.Hashes hashes) {}

    /**
     * Finds and compares the stale days.
     *
     * @param converter reads a source into a sink, in the table's schema
     * @throws InvalidInputException if they cannot be stored rightly
     */
    public Revision(StoredQuery query, QueryMemory memory, FileSet table, BiConsumer<TickSource, BatchSink> converter) {
        this.query = query;
        this.memory = memory;
        this.table = table;
        this.converter = converter;
        inputs = new InputChanges(query, memory);
        range = TimeSet.of(query.range());
        written = new DayHashes(table.table(), false);
        touched = daysIn(TimeSet.of(SpanHashes.of(table).differences(memory.hashes(QueryMemory.TARGET))));

        TimeSet reached = inputs.reach().intersect(range);
        TimeSet doubted = reached.union(TimeSet.of(touched.stream()).intersect(range));
        held = read(table, doubted, false);
        beyond = read(table, TimeSet.of(daysIn(doubted).stream()).minus(range), false);
        kept = memory.days().stream().filter(day -> isKept(day, doubted)).collect(Collectors.toSet());
        TimeSet altered = TimeSet.of(touched.stream()
                .filter(day -> !kept.contains(day)
                        && hashInTable(day) != memory.day(day).stored()));
        stale = reached.union(altered.intersect(range));
        spared.addAll(kept);
        requireWholeHistory();
        requireWholeBars();
        compare();
        requireNoLoss();
        outdated = kept.isEmpty() ? List.of() : findOutdated();
    }

    /** Whether there may be anything to commit. */
    public boolean hasWork() {
        return !stale.isEmpty() || inputs.haveOtherRows();
    }

    /** The rows of the table that go. */
    public Optional<Filter> deletion() {
        Map<Set<String>, List<TimeRange>> bySymbols = replaced.keySet().stream()
                .collect(Collectors.groupingBy(day -> requireNonNull(replaced.get(day)).symbols));
        return bySymbols.entrySet().stream()
                .map(days -> {
                    Filter times = TimeSet.of(days.getValue().stream())
                            .intersect(range)
                            .asFilter(table.table().timeColumn());
                    return days.getKey().isEmpty()
                            ? times
                            : times.and(Filter.in(table.table().symbolColumn(), new TreeSet<>(days.getKey())));
                })
                .reduce(Filter::or);
    }

    /** Reads the new rows into a write. */
    public void writeTo(BatchSink write) {
        compute(rewritten(), rows -> {
            write.add(rows);
            written.add(rows);
        });
    }

    /** After the write: whether there is anything to commit. That an expired day has gone from the table too can wait. */
    public boolean changesTable() {
        return inputs.haveOtherRows()
                || !adopted.isEmpty()
                || !replaced.isEmpty()
                || !written.days().isEmpty()
                || daysIn(rewritten()).stream()
                        .anyMatch(day -> day.start() >= inputs.horizon()
                                && hashInTable(day) == 0
                                && memory.day(day).stored() != 0);
    }

    /** The rows of the table that its decisions rest on. */
    public Predicate assumed() {
        return stale.ofSymbols(query.symbols(), RowType.of(table.table()));
    }

    /** The batch ids that record this run, given the files that its commit leaves the table with. */
    public List<String> idsFor(List<FileEntry> files) {
        // Reading the new files back shows what the table's key has left of the rows.
        DayHashes stored =
                read(table.files(files.stream().filter(FileEntry::isPending).toList()), TimeSet.ALL, false);
        Map<TimeRange, QueryMemory.Day> days = new HashMap<>(adopted);
        Stream.concat(daysIn(rewritten()).stream(), written.days().stream())
                .forEach(day ->
                        days.put(day, dayOf(day, stored.hashOf(day), written.hashOf(day), written.lastTimeOf(day))));
        days.entrySet().removeIf(day -> day.getValue().equals(memory.day(day.getKey())));
        Map<String, SpanHashes> tables = inputs.hashes();
        tables.put(QueryMemory.TARGET, SpanHashes.of(table.files(files)));
        return memory.idsOf(inputs.asRun(!kept.isEmpty()), tables, days);
    }

    /** What the run comes to, at a version of the table. The commit is null if it made none. */
    public Stored outcome(long version, @Nullable Commit commit) {
        Set<TimeRange> redone = replaced.keySet();
        return new Stored(
                version,
                commit == null ? 0 : commit.rowsAdded(),
                commit == null ? 0 : commit.rowsRemoved(),
                commit == null ? 0 : commit.rowsSkipped(),
                commit == null ? 0 : commit.filesAdded(),
                commit == null ? 0 : commit.filesRemoved(),
                datesOf(written.days().stream().filter(day -> !redone.contains(day))),
                datesOf(redone.stream()),
                datesOf(kept.stream().filter(range::overlaps)),
                datesOf(outdated.stream()));
    }

    /** Whether a day's ticks have expired, and the table still has its rows, or has got them back by a restore. */
    private boolean isKept(TimeRange day, TimeSet doubted) {
        return memory.day(day).stored() == 0
                ? inputs.hasExpired(day) && memory.hasStored(hashInTable(day))
                : day.start() < inputs.horizon() && (!doubted.overlaps(day) || hashInTable(day) != 0);
    }

    /** The kept days whose late ticks give other rows than are stored. */
    private List<TimeRange> findOutdated() {
        TimeSet late = inputs.late();
        List<TimeRange> days = kept.stream()
                .filter(day -> range.overlaps(day) && late.overlaps(memory.coveredBy(day)))
                .toList();
        DayHashes fresh = new DayHashes(table.table(), false);
        if (!days.isEmpty()) {
            converter.accept(query.at(TimeSet.of(days.stream())), fresh);
        }
        return days.stream()
                .filter(day -> fresh.hashOf(day) != 0
                        && fresh.hashOf(day)
                                != memory.day(day).stored() + memory.day(day).skipped())
                .toList();
    }

    /** Settles each stale day on which the table has rows. */
    private void compare() {
        Map<Boolean, List<TimeRange>> byOwned = held.days().stream()
                .filter(day -> stale.overlaps(day) && !kept.contains(day))
                .collect(Collectors.partitioningBy(day -> memory.hasStored(hashInTable(day))));
        List<TimeRange> own = requireNonNull(byOwned.get(true));
        DayHashes fresh = new DayHashes(table.table(), false);
        compute(TimeSet.of(own.stream()), fresh);
        Set<String> symbols = query.symbols().equals(KeySet.FULL) ? Set.of() : held.symbols();
        own.forEach(day -> settle(day, symbols, held.hashOf(day), fresh));
        compareShared(requireNonNull(byOwned.get(false)));
    }

    private void compareShared(List<TimeRange> days) {
        DayHashes heldBySymbol = read(table, TimeSet.of(days.stream()).intersect(range), true);
        DayHashes fresh = new DayHashes(table.table(), true);
        compute(TimeSet.of(days.stream()), fresh);
        List<TimeRange> contested = new ArrayList<>();
        for (TimeRange day : days) {
            SharedDay shared = new SharedDay(heldBySymbol.symbolsOn(day), fresh.symbolsOn(day));
            boolean hadRows = memory.day(day).stored() != 0 && memory.day(day).stored() != beyond.hashOf(day);
            shared.ownSymbols(memory, hadRows, touched.contains(day))
                    .ifPresentOrElse(
                            symbols -> settle(day, symbols, shared.hashOf(symbols), fresh), () -> contested.add(day));
        }
        if (!contested.isEmpty()) {
            throw refusal("its rows of " + named(contested)
                    + " were stored by another query, or changed since this one stored them, and this query's would double or"
                    + " replace them. Delete those rows and run it again, or store it in another table");
        }
    }

    /** Spares or replaces the query's own rows of a day, which have these symbols and this hash. */
    private void settle(TimeRange day, Set<String> symbols, long hash, DayHashes fresh) {
        if (hash == 0) {
            return;
        }
        long freshHash = fresh.hashOf(day);
        if (freshHash != hash && freshHash != hash + memory.day(day).skipped()) {
            replaced.put(day, new Difference(symbols, new LossCheck.Hashes(hash, beyond.hashOf(day), freshHash)));
            return;
        }
        spared.add(day);
        QueryMemory.Day found = dayOf(day, hash, freshHash, fresh.lastTimeOf(day));
        if (found.stored() != memory.day(day).stored()) {
            adopted.put(day, found);
        }
    }

    /** The record of a day with these rows in the range. Those that earlier runs stored beyond it stay the query's. */
    private QueryMemory.Day dayOf(TimeRange day, long stored, long given, long lastTime) {
        return memory.hasStored(hashInTable(day)) || memory.hasStored(beyond.hashOf(day))
                ? new QueryMemory.Day(
                        stored + beyond.hashOf(day), given - stored, Math.max(lastTime, beyond.lastTimeOf(day)))
                : new QueryMemory.Day(stored, given - stored, lastTime);
    }

    /** Spares the days that differ only because ticks have expired. That may also give rows to a day that rightly had none. */
    private void requireNoLoss() {
        DayHashes gained = new DayHashes(table.table(), false);
        compute(inputs.emptyBeforeAnExpiry().minus(TimeSet.of(held.days().stream())), gained);
        Map<TimeRange, LossCheck.Hashes> differing = new HashMap<>();
        gained.days()
                .forEach(day -> differing.put(day, new LossCheck.Hashes(0, beyond.hashOf(day), gained.hashOf(day))));
        replaced.forEach((day, rows) -> differing.put(day, rows.hashes));

        LossCheck check = new LossCheck(query, memory, inputs, differing, table, converter);
        check.objection(this::named).ifPresent(reason -> {
            throw refusal(reason);
        });
        spared.addAll(check.daysToSpare());
        replaced.keySet().removeAll(spared);
    }

    private void requireWholeHistory() {
        Optional<Plan> step = query.accumulatingStep();
        if (step.isPresent() && kept.stream().anyMatch(range::overlaps)) {
            throw refusal("the query's input has lost its ticks before " + dateOf(inputs.horizon()) + ", and its step '"
                    + step.get().describe() + "' depends on them, so new rows would not continue the stored ones."
                    + " Restore the input, or delete the stored rows before that date and let the others be redone");
        }
    }

    /** A range cuts its bars, and the cut bar would count some ticks of the stored one again. */
    private void requireWholeBars() {
        long start = query.range().start();
        for (TimeRange day : memory.days()) {
            if (day.start() < start
                    && memory.day(day).lastTime() > start
                    && query.plan().type().isBars()) {
                TimeSet before = TimeSet.of(day.intersect(new TimeRange(Long.MIN_VALUE, start)));
                if (read(table, before, false).lastTimeOf(day) > start) {
                    throw refusal("the query's range starts at " + Instant.EPOCH.plusNanos(start)
                            + ", inside a bar that it stored on " + dateOf(day.start())
                            + ". Start it where a bar starts, or leave its start open");
                }
            }
        }
    }

    /** Reads the query's rows of some stale times. A plan that has to begin at the start of its input does so only once. */
    private void compute(TimeSet times, BatchSink sink) {
        TimeSet wanted = times.intersect(stale);
        for (TimeRange part : query.plan().seeks() ? stale.ranges() : List.of(TimeRange.ALL)) {
            if (wanted.overlaps(part)) {
                converter.accept(query.at(wanted.intersect(TimeSet.of(part))), sink);
            }
        }
    }

    /** Hashes the rows of the query's symbols that some of the table's files have at some times. */
    private DayHashes read(FileSet files, TimeSet times, boolean bySymbol) {
        return DayHashes.read(files, times, query.symbols(), bySymbol);
    }

    private TimeSet rewritten() {
        return stale.minus(TimeSet.of(spared.stream()));
    }

    private long hashInTable(TimeRange day) {
        return held.hashOf(day) + beyond.hashOf(day);
    }

    /** The days that have had rows of the query, and have some of these times. */
    private Set<TimeRange> daysIn(TimeSet times) {
        return memory.days().stream().filter(times::overlaps).collect(Collectors.toSet());
    }

    private String named(List<TimeRange> days) {
        List<LocalDate> dates = datesOf(days.stream());
        int more = dates.size() - MAX_NAMED_DAYS;
        return dates.stream()
                .limit(MAX_NAMED_DAYS)
                .map(LocalDate::toString)
                .collect(Collectors.joining(", ", "", more > 0 ? " and " + more + " more" : ""));
    }

    private List<LocalDate> datesOf(Stream<TimeRange> days) {
        return days.map(day -> dateOf(day.start())).sorted().toList();
    }

    private LocalDate dateOf(long time) {
        return TimeSet.dateOf(time, table.table().session());
    }

    private InvalidInputException refusal(String reason) {
        return new InvalidInputException(
                "Nothing was stored in " + table.folder().location().replaceFirst("/$", "") + ": " + reason);
    }
}
