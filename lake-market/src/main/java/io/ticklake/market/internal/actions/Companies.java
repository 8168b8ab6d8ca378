package io.ticklake.market.internal.actions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.market.internal.ReferenceReader;
import io.ticklake.market.internal.ReferenceRow;
import io.ticklake.market.internal.TickerSpans;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who holds each ticker when. A change of ticker moves a company on and leaves a new one behind, so whoever trades under
 * the old ticker later is never taken for it. Times are in epoch nanoseconds. Immutable once it is made.
 */
public final class Companies {
    /** Sets a number off from a ticker, in the name of a company that did not hold it at the anchor. */
    private static final char NUMBER_MARK = '#';

    /** The company that a ticker named from some time on, as opposed to its other holders. */
    record Company(String firstTicker, long since) {}

    /** A range of time in which a company has one ticker. */
    record Tenure(Company company, String ticker, TimeRange range) {}

    /** Only the tickers that change hands. Each map starts at the least time. */
    private final Map<String, NavigableMap<Long, Company>> holders = new HashMap<>();

    private final Map<Company, List<Tenure>> tenures = new HashMap<>();

    private final Set<Action> changes;

    private Companies(Collection<Action> renames) {
        this.changes = Set.copyOf(renames);
        renames.stream()
                .collect(Collectors.groupingBy(Action::time, TreeMap::new, Collectors.toList()))
                .forEach(this::renameAtOnce);
        holders.keySet().stream()
                .flatMap(this::tenuresOf)
                .sorted(Comparator.comparingLong(tenure -> tenure.range.start()))
                .forEach(tenure -> tenures.computeIfAbsent(tenure.company, company -> new ArrayList<>())
                        .add(tenure));
    }

    /** Reads the changes of ticker among some actions. */
    public static Companies read(PlannedSource actions) {
        List<Action> renames = new ArrayList<>();
        if (actions.schema().find(Action.NEW_SYMBOL).isPresent()) {
            TickSource changes = actions.then(actions.input())
                    .where(Filter.isNotNull(Action.NEW_SYMBOL))
                    .select(Action.NEW_SYMBOL);
            try (Feed rows = PlannedSource.of(changes).openInOrder()) {
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    renamesIn(batch, actions.type()).forEach(renames::add);
                }
            }
        }
        return new Companies(renames);
    }

    /** The names of the company that holds a ticker at the anchor, and of those that are first listed under it afterwards. */
    public Stream<String> namesUnder(String ticker, long anchor) {
        return tenuresOf(ticker)
                .filter(tenure -> tenure.range.end() > anchor)
                .filter(tenure -> tenure.range.start() <= anchor || tenure.company.since == tenure.range.start())
                .map(tenure -> nameOf(tenure.company, anchor));
    }

    /** Refuses actions that have gained or lost a change of one of these tickers since they were read. A plan's filters rest on those. */
    void requireCurrent(Plan actions, KeySet tickers, ReferenceReader reference) {
        RowType type = actions.type();
        if (type.schema().find(Action.NEW_SYMBOL).isEmpty()) {
            return;
        }
        Set<Action> current = new HashSet<>();
        List<String> columns = new ArrayList<>(type.keys().names());
        columns.add(type.schema().column(Action.NEW_SYMBOL).name());
        reference.read(
                Project.of(actions, columns),
                Predicate.constant(true),
                columns,
                0,
                batch -> renamesIn(batch, type).forEach(current::add));
        Stream.concat(current.stream(), changes.stream())
                .filter(change -> current.contains(change) != changes.contains(change))
                .filter(change ->
                        tickers.contains(keyOf(change.ticker())) || tickers.contains(keyOf(change.newTicker())))
                .findFirst()
                .ifPresent(change -> {
                    throw new InvalidInputException(
                            "The new symbol of " + change + " was added or removed after Actions.of had read"
                                    + " the actions; make the source anew, and follow it from the cursor's position");
                });
    }

    boolean hasRenames() {
        return !holders.isEmpty();
    }

    /** Cuts each ticker's time where it changes hands, and at those of its holders' own times that fall in their tenure. */
    TickerSpans spans(Map<Company, ? extends Collection<Long>> times, ColumnType timeType) {
        Map<String, NavigableSet<Long>> cuts = new HashMap<>();
        holders.forEach((ticker, all) -> cuts.put(
                ticker, new TreeSet<>(all.tailMap(Long.MIN_VALUE, false).keySet())));
        times.forEach((company, own) -> {
            for (Tenure tenure : tenuresOf(company)) {
                own.stream()
                        .filter(time -> time > tenure.range.start() && time < tenure.range.end())
                        .forEach(cuts.computeIfAbsent(tenure.ticker, ticker -> new TreeSet<>())::add);
            }
        });
        return new TickerSpans(cuts, timeType);
    }

    Company holderOf(String ticker, long time) {
        return requireNonNull(holdersOf(ticker).floorEntry(time)).getValue();
    }

    /** On the day of a change, an action may name its company by the old ticker, or by the new one if no other gives that up. */
    Company subjectOf(Action action) {
        Company before = holderOf(action.ticker(), Times.plusClamped(action.time(), -1));
        boolean goesOn = tenuresOf(before).stream().anyMatch(tenure -> tenure.range.end() > action.time());
        return goesOn ? before : holderOf(action.ticker(), action.time());
    }

    /** In order of time. */
    Stream<Tenure> tenuresOf(String ticker) {
        NavigableMap<Long, Company> all = holdersOf(ticker);
        return all.entrySet().stream()
                .map(holder -> new Tenure(
                        holder.getValue(),
                        ticker,
                        new TimeRange(
                                holder.getKey(), requireNonNullElse(all.higherKey(holder.getKey()), Long.MAX_VALUE))));
    }

    /** In order of time. */
    List<Tenure> tenuresOf(Company company) {
        return tenures.getOrDefault(company, List.of(new Tenure(company, company.firstTicker, TimeRange.ALL)));
    }

    /**
     * Its ticker at the anchor. One that had none gets the nearest that it has, and its place among that ticker's holders,
     * where the one at the anchor is the first.
     */
    String nameOf(Company company, long anchor) {
        List<Tenure> own = tenuresOf(company);
        Tenure nearest = own.stream()
                .filter(tenure -> tenure.range.end() > anchor)
                .findFirst()
                .orElse(own.get(own.size() - 1));
        NavigableMap<Long, Company> all = holdersOf(nearest.ticker);
        int after = all.headMap(nearest.range.start(), true).size()
                - all.headMap(anchor, true).size();
        return after == 0 ? nearest.ticker : nearest.ticker + NUMBER_MARK + (after + 1);
    }

    /** The tickers that the companies with some names have within a range. */
    KeySet tickersOf(KeySet names, TimeRange range, long anchor) {
        Stream<String> wanted = tenures.values().stream()
                .flatMap(List::stream)
                .filter(tenure -> tenure.range.start() < range.end() && tenure.range.end() > range.start())
                .filter(tenure -> names.contains(keyOf(nameOf(tenure.company, anchor))))
                .map(Tenure::ticker);
        Stream<String> numbered = tenures.keySet().stream().map(company -> nameOf(company, anchor));
        return names.intersect(setOf(Stream.concat(holders.keySet().stream(), numbered))
                        .complement())
                .union(setOf(wanted));
    }

    /** Some tickers, with every other that one of their holders has at any time. */
    KeySet withRelatedTickers(KeySet tickers) {
        return tickers.union(setOf(tenures.values().stream()
                .filter(own -> own.stream().anyMatch(tenure -> tickers.contains(keyOf(tenure.ticker))))
                .flatMap(List::stream)
                .map(Tenure::ticker)));
    }

    static KeySet setOf(Stream<String> tickers) {
        return Predicates.setOf(tickers.map(Companies::keyOf));
    }

    static Key keyOf(String ticker) {
        return Key.of(Values.utf8(ticker));
    }

    private static Stream<Action> renamesIn(Batch actions, RowType type) {
        return ReferenceRow.allIn(actions, type).map(Action::of).filter(Action::renames);
    }

    private NavigableMap<Long, Company> holdersOf(String ticker) {
        NavigableMap<Long, Company> known = holders.get(ticker);
        return known != null ? known : new TreeMap<>(Map.of(Long.MIN_VALUE, new Company(ticker, Long.MIN_VALUE)));
    }

    /** All companies leave their tickers before any arrives, so one may take what another gives up. */
    private void renameAtOnce(long time, List<Action> renames) {
        Map<String, Company> arrivals = new HashMap<>();
        Map<String, String> moves = new HashMap<>();
        for (Action rename : renames) {
            Company company = holderOf(rename.ticker(), time);
            if (!requireNonNullElse(moves.put(rename.ticker(), rename.newTicker()), rename.newTicker())
                    .equals(rename.newTicker())) {
                throw new InvalidInputException("There are two new symbols for " + rename + "; keep one");
            } else if (!requireNonNullElse(arrivals.put(rename.newTicker(), company), company)
                    .equals(company)) {
                throw new InvalidInputException(
                        rename + " and another company both become " + rename.newTicker() + "; keep one of the rows");
            }
        }
        moves.keySet().forEach(ticker -> arrivals.putIfAbsent(ticker, new Company(ticker, time)));
        arrivals.forEach((ticker, company) -> {
            holders.put(ticker, holdersOf(ticker));
            holdersOf(ticker).put(time, company);
        });
    }
}
