package io.ticklake.market.internal.futures;

import io.ticklake.Session;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows the contracts' volumes session by session, and gives a roll whenever a later contract overtakes the held one. */
final class VolumeRoller implements BatchStep {
    /** An entry of {@link #left}, with a symbol of the usual length. */
    private static final int ENTRY_BYTES = 128;

    /** Of equal volumes the nearer delivery is the best, and then the first symbol. */
    private static final Comparator<Traded> BEST_FIRST = Comparator.comparingDouble(Traded::volume)
            .reversed()
            .thenComparing(Traded::name, Comparator.nullsLast(Comparator.comparing(ContractName::delivery)))
            .thenComparing(Traded::contract);

    private final String series;
    private final Session session;
    private final RowOrder bars;
    private final ColumnView contracts;
    private final ColumnView volumes;
    private final Batch rolls;
    private final MemoryBudget.Reservation memory;
    private final Set<String> left = new HashSet<>();
    private @Nullable Traded held;

    /** The first contract whose symbol named its product. */
    private @Nullable Traded product;

    /** A contract in one session. */
    private record Traded(String contract, @Nullable ContractName name, double volume) {}

    VolumeRoller(VolumeRolls plan, Grant grant) {
        this.series = plan.series();
        this.session = plan.type().session();
        this.bars = plan.input().type().order();
        this.contracts = new ColumnView(bars.schema(), bars.symbol());
        this.volumes = ColumnView.of(bars.schema(), VolumeRolls.VOLUME);
        this.rolls = new Batch(plan.type().schema());
        this.memory = grant.reservation();
    }

    @Override
    public Batch apply(Batch batch) {
        rolls.clear();
        contracts.show(batch);
        volumes.show(batch);
        long[] ends = batch.longs(bars.time()).values();
        for (int from = 0, to = 0; from < batch.size(); from = to) {
            while (to < batch.size() && ends[to] == ends[from]) {
                to++;
            }
            Instant end = Times.toInstant(ends[from], bars.timeType());
            LocalDate next = session.dateOf(end);
            // A range may have cut the last session short.
            if (end.equals(session.start(next))) {
                finishSession(tradedIn(from, to, next.minusDays(1)), end);
            }
        }
        memory.require((long) ENTRY_BYTES * left.size(), "Rolling by volume");
        return rolls;
    }

    @Override
    public void close() {
        memory.close();
    }

    private List<Traded> tradedIn(int from, int to, LocalDate date) {
        return IntStream.range(from, to)
                .filter(row -> volumes.numberOrNaN(row) > 0)
                .mapToObj(row -> new Traded(
                        contracts.asString(row),
                        ContractName.parse(contracts.asString(row), date),
                        volumes.asDouble(row)))
                .sorted(BEST_FIRST)
                .toList();
    }

    private void finishSession(List<Traded> bestFirst, Instant end) {
        bestFirst.forEach(this::requireOneProduct);
        double toBeat = bestFirst.stream()
                .filter(each -> held != null && each.contract().equals(held.contract()))
                .mapToDouble(Traded::volume)
                .sum();
        bestFirst.stream()
                .filter(each -> each.volume() > toBeat && isLater(each))
                .findFirst()
                .ifPresent(best -> rollTo(best, end));
    }

    /** Where symbols do not tell, any contract that the series has not left counts as later. */
    private boolean isLater(Traded other) {
        if (held == null || held.name() == null || other.name() == null) {
            return !left.contains(other.contract());
        }
        int order = other.name().delivery().compareTo(held.name().delivery());
        return order > 0 || (order == 0 && !left.contains(other.contract()));
    }

    private void rollTo(Traded next, Instant time) {
        if (held != null) {
            left.add(held.contract());
        }
        held = next;
        Values.add(rolls.vector(VolumeRolls.TIME), time);
        Values.add(rolls.vector(Continuous.SYMBOL), series);
        Values.add(rolls.vector(Continuous.CONTRACT), next.contract());
    }

    private void requireOneProduct(Traded traded) {
        if (traded.name() == null) {
            return;
        } else if (product == null || product.name() == null) {
            product = traded;
        } else if (!product.name().root().equals(traded.name().root())) {
            throw new InvalidInputException(product.contract() + " and " + traded.contract()
                    + " are not contracts of one product. Keep only those of " + series
                    + ", without spreads, by a filter such as \"symbol LIKE '" + series + "__'\"");
        }
    }
}
