package io.ticklake.market.internal.futures;

import io.ticklake.error.InvalidInputException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds how each holding's prices move. It looks a gap up only when a row needs it. Not thread-safe. */
final class Stitcher {
    private final Stitching stitching;
    private final Schedule schedule;
    private final Lookups lookups;
    private final Map<String, Integer> anchors = new HashMap<>();

    /** By the holding that the roll begins. */
    private final Map<Holding, Gap> gaps = new HashMap<>();

    /** A price becomes {@code price * factor + offset}. */
    record Adjustment(double factor, double offset) {
        static final Adjustment NONE = new Adjustment(1, 0);
    }

    /** The last prices, before a roll, of the contract that it leaves and of the one that it enters. */
    private record Gap(double left, double entered) {}

    Stitcher(Stitching stitching, Schedule schedule, Lookups lookups) {
        this.stitching = stitching;
        this.schedule = schedule;
        this.lookups = lookups;
    }

    /** For a holding that has a row. Gaps count from the anchor outwards, so that every read rounds alike. */
    Adjustment adjustmentOf(Holding holding) {
        if (stitching.prices().isEmpty()) {
            return Adjustment.NONE;
        }
        List<Holding> holdings = schedule.of(holding.series());
        int anchor = anchors.computeIfAbsent(holding.series(), series -> anchorAmong(holdings, holding));
        Adjustment total = Adjustment.NONE;
        for (int index = anchor + 1; index <= holding.index(); index++) {
            Gap gap = gaps.computeIfAbsent(holdings.get(index), this::gapBefore);
            total = across(total, gap.entered(), gap.left());
        }
        for (int index = anchor; index > holding.index(); index--) {
            Gap gap = gaps.computeIfAbsent(holdings.get(index), this::gapBefore);
            total = across(total, gap.left(), gap.entered());
        }
        return total;
    }

    /** One more gap, which takes one price to another. */
    private Adjustment across(Adjustment total, double from, double to) {
        return stitching.method() == Stitching.Method.RATIO
                ? new Adjustment(total.factor() * (to / from), 0)
                : new Adjustment(1, total.offset() + (to - from));
    }

    private int anchorAmong(List<Holding> holdings, Holding withRow) {
        Instant anchor = stitching.anchor();
        if (anchor != null) {
            return (int) holdings.stream()
                    .skip(1)
                    .filter(holding -> !holding.roll().isAfter(anchor))
                    .count();
        }
        return lookups.firstWithRows(holdings.subList(0, withRow.index()))
                .orElse(withRow)
                .index();
    }

    private Gap gapBefore(Holding next) {
        Holding previous = schedule.of(next.series()).get(next.index() - 1);
        return new Gap(lastPrice(previous.contract(), next), lastPrice(next.contract(), next));
    }

    private double lastPrice(String contract, Holding next) {
        double sum = 0;
        for (String column : stitching.measured()) {
            sum += lookups.lastPrice(contract, column, next);
        }
        double price = sum / stitching.measured().size();
        if (stitching.method() == Stitching.Method.RATIO && price <= 0) {
            throw new InvalidInputException(
                    contract + " stands at " + price + " before " + next.series() + " rolls to " + next.contract()
                            + " at " + next.roll() + ", and a ratio needs positive prices; stitch by difference");
        }
        return price;
    }
}
