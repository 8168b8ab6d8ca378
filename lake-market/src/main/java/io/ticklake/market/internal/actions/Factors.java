package io.ticklake.market.internal.actions;

import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.market.Dividends;
import io.ticklake.market.internal.ReferenceReader;
import io.ticklake.market.internal.ReferenceRow;
import io.ticklake.market.internal.TickerSpans;
import io.ticklake.market.internal.actions.Companies.Company;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** What to make of each ticker's rows in each span of time, for the symbols and the range of one read. Immutable. */
final class Factors {
    /** About what an action takes on the heap, with all that is derived from it. */
    private static final long ACTION_BYTES = 400;

    private static final long LONGEST_SESSION = Duration.ofHours(25).toNanos();

    /**
     * What one share has become from one time to a later one.
     *
     * @param shares through splits
     * @param holding through splits and reinvested dividends
     */
    private record Growth(double shares, double holding) {
        static final Growth NONE = new Growth(1, 1);

        Growth times(Growth other) {
            return new Growth(shares * other.shares, holding * other.holding);
        }
    }

    /** By span, a number to multiply by and one to divide by. One of them is 1, so that a whole ratio gives exact results. */
    static final class Ratios {
        final double[] up;
        final double[] down;

        Ratios(int spans) {
            this.up = ones(spans);
            this.down = ones(spans);
        }

        private static double[] ones(int count) {
            return DoubleStream.generate(() -> 1).limit(count).toArray();
        }
    }

    final TickerSpans spans;
    final Ratios prices;
    final Ratios sizes;

    /** By span: the name of its company, or null if that is the ticker. */
    final byte[] @Nullable [] names;

    private final Terms terms;

    /** The actions of each company, by their time. */
    private final Map<Company, NavigableMap<Long, Action>> actions = new HashMap<>();

    /** The times of the actions that lie between the anchor and some row. */
    private final TimeRange between;

    Factors(Terms terms, RowType rows, ReferenceReader reference) {
        this.terms = terms;
        Companies companies = terms.companies();
        this.between = rows.bounds()
                .range()
                .span(new TimeRange(terms.anchor(), terms.anchor()))
                .shift(1, 1);
        read(rows.bounds().symbols(), reference);

        Map<Company, Set<Long>> cuts = new HashMap<>();
        Map<Company, List<Long>> pricesWanted = new HashMap<>();
        for (Company company : actions.keySet()) {
            cuts.put(company, relevantTo(company).keySet());
            pricesWanted.put(
                    company,
                    relevantTo(company).values().stream()
                            .filter(this::pays)
                            .map(this::timeOfPrice)
                            .toList());
        }
        LastPrices lastPrices = new LastPrices(terms, pricesWanted, reference);
        Map<Company, NavigableMap<Long, Growth>> growths = new HashMap<>();
        actions.keySet().forEach(company -> growths.put(company, growthOf(company, lastPrices)));

        this.spans = companies.spans(cuts, rows.startColumn().type());
        this.prices = new Ratios(spans.size());
        this.sizes = new Ratios(spans.size());
        this.names = new byte[spans.size()][];
        for (int span = TickerSpans.UNCUT + 1; span < spans.size(); span++) {
            Company company = companies.holderOf(spans.tickerOf(span), spans.startOf(span));
            String name = companies.nameOf(company, terms.anchor());
            names[span] = name.equals(spans.tickerOf(span)) ? null : Values.utf8(name);
            if (growths.containsKey(company)) {
                setRatios(span, requireNonNull(growths.get(company)));
            }
        }
    }

    /** It takes earlier actions too, since a last price may be older than they are. */
    private void read(KeySet tickers, ReferenceReader reference) {
        RowType type = terms.actions().type();
        // The ex-date's close may follow a further action of that day.
        TimeRange times =
                between.withoutStart().shift(0, terms.dividends() == Dividends.EX_DATE_CLOSE ? LONGEST_SESSION : 0);
        Predicate relevant = Predicates.among(
                        type.symbolColumn(), terms.companies().withRelatedTickers(tickers))
                .and(times.asPredicate(type.timeColumn()));
        List<String> columns = ReferenceRow.requireColumns(type, "A table of actions", Action.COLUMNS);
        reference.read(
                terms.actions(),
                relevant,
                columns,
                ACTION_BYTES,
                batch -> ReferenceRow.allIn(batch, type)
                        .map(Action::of)
                        .filter(action -> action.split() != 1 || pays(action))
                        .forEach(action -> actions.computeIfAbsent(
                                        terms.companies().subjectOf(action), company -> new TreeMap<>())
                                .merge(action.time(), action, Action::plus)));
    }

    private NavigableMap<Long, Action> relevantTo(Company company) {
        return requireNonNull(actions.get(company)).subMap(between.start(), true, between.end(), false);
    }

    private boolean pays(Action action) {
        return action.dividend() > 0 && terms.dividends() != Dividends.IGNORED;
    }

    /** A dividend is measured against the last price before this time. */
    private long timeOfPrice(Action dividend) {
        if (terms.dividends() != Dividends.EX_DATE_CLOSE) {
            return dividend.time();
        }
        Session session = terms.history().type().session();
        LocalDate exDate = session.dateOf(Instant.EPOCH.plusNanos(dividend.time()));
        return Times.toUnitsClamped(session.start(exDate.plusDays(1)), ColumnType.TIMESTAMP_NS);
    }

    /** By the time of each action: the growth between the anchor and the action's far side. */
    private NavigableMap<Long, Growth> growthOf(Company company, LastPrices lastPrices) {
        NavigableMap<Long, Growth> growths = new TreeMap<>();
        NavigableMap<Long, Action> own = relevantTo(company);
        Map<Boolean, List<Action>> isLater =
                own.values().stream().collect(Collectors.partitioningBy(action -> action.time() > terms.anchor()));
        Collections.reverse(isLater.get(false));
        for (List<Action> outwards : isLater.values()) {
            Growth growth = Growth.NONE;
            for (Action action : outwards) {
                double kept = pays(action) ? factorOf(action, company, lastPrices) : 1;
                growth = growth.times(new Growth(action.split(), action.split() / kept));
                growths.put(action.time(), growth);
            }
        }
        return growths;
    }

    /** The part of a share's value that a dividend leaves in it. One that comes before every price leaves all. */
    private double factorOf(Action dividend, Company company, LastPrices lastPrices) {
        Map.Entry<Long, Double> last = lastPrices.before(company, timeOfPrice(dividend));
        if (last == null) {
            return 1;
        }
        NavigableMap<Long, Action> own = requireNonNull(actions.get(company));
        double price = last.getValue();
        if (last.getKey() < dividend.time()) {
            for (Action since :
                    own.subMap(last.getKey(), false, dividend.time(), false).values()) {
                price = since.priceAfter(price);
            }
        } else {
            for (Action until : own.subMap(dividend.time(), true, last.getKey(), true)
                    .descendingMap()
                    .values()) {
                price = until.priceBefore(price);
            }
        }
        if (dividend.dividend() >= price) {
            throw new InvalidInputException("The dividend of " + dividend + " is " + dividend.dividend()
                    + ", and the share's price only " + price + ", going by the row of "
                    + Instant.EPOCH.plusNanos(last.getKey()) + "; both must be in one unit, and not yet adjusted");
        }
        return 1 - dividend.dividend() / price;
    }

    private void setRatios(int span, NavigableMap<Long, Growth> growths) {
        long start = spans.startOf(span);
        Map.Entry<Long, Growth> since = growths.floorEntry(start);
        Map.Entry<Long, Growth> until = growths.higherEntry(start);
        if (since != null && since.getKey() > terms.anchor()) {
            prices.up[span] = since.getValue().holding;
            sizes.down[span] = since.getValue().shares;
        } else if (until != null && until.getKey() <= terms.anchor()) {
            prices.down[span] = until.getValue().holding;
            sizes.up[span] = until.getValue().shares;
        }
    }
}
