package io.ticklake.market;

import io.ticklake.market.CheckReport.Failure;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The rules as the manual states them, for quotes in UTC days, over lists. */
final class NaiveChecks {
    static final List<String> RULES = List.of("crossed", "stale", "outlier", "nonpositive", "missing", "narrow");

    /** A side is null if the row does not quote it. */
    record Quote(Instant time, String symbol, String venue, Double bid, Double ask) {
        LocalDate date() {
            return LocalDate.ofInstant(time, ZoneOffset.UTC);
        }
    }

    private final List<Failure> found = new ArrayList<>();
    private Double lastBid;
    private Double lastAsk;

    /** The failures of one series, given the last date on which any has a row. */
    static List<Failure> of(List<Quote> series, LocalDate lastOfAll, Duration staleAfter) {
        NaiveChecks checks = new NaiveChecks();
        Map<LocalDate, List<Quote>> days =
                series.stream().collect(Collectors.groupingBy(Quote::date, TreeMap::new, Collectors.toList()));
        days.values().forEach(checks::crossed);
        days.values().forEach(day -> checks.stale(day, staleAfter));
        checks.outliers(series, Quote::bid);
        checks.outliers(series, Quote::ask);
        for (Quote quote : series) {
            checks.failIf(
                    (quote.bid != null && quote.bid < 0) || (quote.ask != null && quote.ask < 0), "nonpositive", quote);
            checks.failIf(quote.bid != null && quote.ask != null && quote.ask - quote.bid >= 1, "narrow", quote);
        }
        Quote first = series.get(0);
        LocalDate last = series.get(series.size() - 1).date();
        first.date()
                .datesUntil((last.plusDays(7).isBefore(lastOfAll) ? last : lastOfAll).plusDays(1))
                .filter(date -> date.getDayOfWeek().getValue() <= 5 && !days.containsKey(date))
                .forEach(date ->
                        checks.found.add(new Failure(List.of(first.symbol, first.venue), date, "missing", 1, null)));
        return summed(checks.found.stream()
                .collect(Collectors.groupingBy(failure -> List.of(failure.date(), failure.rule())))
                .values());
    }

    private static List<Failure> summed(Collection<List<Failure>> groups) {
        return groups.stream()
                .map(group -> new Failure(
                        group.get(0).series(),
                        group.get(0).date(),
                        group.get(0).rule(),
                        group.size(),
                        group.stream()
                                .map(Failure::first)
                                .filter(Objects::nonNull)
                                .min(Instant::compareTo)
                                .orElse(null)))
                .sorted(Comparator.comparing(Failure::date).thenComparing(failure -> RULES.indexOf(failure.rule())))
                .toList();
    }

    private void crossed(List<Quote> day) {
        if (day.get(0).bid != null && day.get(0).ask != null) {
            day.forEach(quote -> failIf(quote.bid > quote.ask, "crossed", quote));
            return;
        }
        List<Quote> instants = List.copyOf(filled(day).stream()
                .collect(Collectors.toMap(Quote::time, quote -> quote, (earlier, later) -> later, TreeMap::new))
                .values());
        for (int start = 0, end; start < instants.size(); start = end + 1) {
            boolean deep = false;
            for (end = start; end < instants.size() && instants.get(end).bid > instants.get(end).ask; end++) {
                deep |= instants.get(end).bid - instants.get(end).ask > Math.abs(instants.get(end).ask) / 200;
            }
            boolean lasting = end == instants.size()
                    || instants.get(end).time.isAfter(instants.get(start).time.plusSeconds(1));
            failIf(end > start && (deep || lasting), "crossed", instants.get(start));
        }
    }

    private void stale(List<Quote> day, Duration limit) {
        Quote changed = day.get(0);
        Double bid = lastBid;
        Double ask = lastAsk;
        for (Quote quote : day) {
            boolean changes =
                    (quote.bid != null && !quote.bid.equals(bid)) || (quote.ask != null && !quote.ask.equals(ask));
            bid = quote.bid == null ? bid : quote.bid;
            ask = quote.ask == null ? ask : quote.ask;
            if (changes || quote == day.get(day.size() - 1)) {
                failIf(quote.time.isAfter(changed.time.plus(limit)), "stale", changed);
                changed = quote;
            }
        }
        lastBid = bid;
        lastAsk = ask;
    }

    private void outliers(List<Quote> series, Function<Quote, Double> side) {
        List<Quote> priced = series.stream()
                .filter(quote -> side.apply(quote) != null && side.apply(quote) > 0)
                .toList();
        for (int i = 0; i < priced.size(); i++) {
            int from = Math.max(0, Math.min(i - 2, priced.size() - 5));
            double median = priced.subList(from, from + 5).stream()
                    .map(side)
                    .sorted()
                    .toList()
                    .get(2);
            double price = side.apply(priced.get(i));
            failIf(Math.max(price / median, median / price) > 1.1, "outlier", priced.get(i));
        }
    }

    /** Each row with the latest bid and ask, which are NaN until the first. */
    private static List<Quote> filled(List<Quote> day) {
        List<Quote> filled = new ArrayList<>();
        double bid = Double.NaN;
        double ask = Double.NaN;
        for (Quote quote : day) {
            bid = quote.bid == null ? bid : quote.bid;
            ask = quote.ask == null ? ask : quote.ask;
            filled.add(new Quote(quote.time, quote.symbol, quote.venue, bid, ask));
        }
        return filled;
    }

    private void failIf(boolean failed, String rule, Quote quote) {
        if (failed) {
            found.add(new Failure(List.of(quote.symbol, quote.venue), quote.date(), rule, 1, quote.time));
        }
    }
}
