package io.ticklake.engine.internal.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.CancelledException;
import io.ticklake.error.MemoryBudgetException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class GrantTest {
    private static final long MIB = 1 << 20;

    private final MemoryBudget budget = new MemoryBudget(64 * MIB, 4 * MIB);

    @Test
    void sharesFollowTheOperationsThatComeAndGo() {
        Grant first = budget.grant("first");
        Grant scan = first.part("scan");
        assertThat(scan.bytes()).isEqualTo(60 * MIB);
        try (Grant second = budget.grant("second")) {
            Grant left = second.part("left");
            Grant right = second.part("right").cappedAt(MIB);
            assertThat(List.of(scan.bytes(), left.bytes(), right.bytes())).containsExactly(30 * MIB, 15 * MIB, MIB);
            assertThat(right.reservation().tryGrowTo(2 * MIB)).isFalse();
        }
        assertThat(scan.bytes()).isEqualTo(60 * MIB);
    }

    @Test
    void nobodyPlansForWhatAnotherStillHolds() {
        Grant early = budget.grant("early").part("scan");
        MemoryBudget.Reservation buffers = early.reservation();
        assertThat(buffers.tryGrowTo(50 * MIB)).isTrue();
        Grant late = budget.grant("late").part("scan");

        assertThat(late.bytes()).isEqualTo(10 * MIB);
        assertThat(early.isOverdrawn()).isTrue();
        buffers.close();
        assertThat(late.bytes()).isEqualTo(30 * MIB);
        assertThat(early.isOverdrawn()).isFalse();
    }

    @Test
    void stateShrinksTheScansAndIsRefusedWhenItExceedsTheBudgetTogether() {
        try (Grant query = budget.grant("query")) {
            Grant scan = query.part("scan");
            assertThat(scan.reservation().tryGrowTo(60 * MIB)).isTrue();
            query.reservation().require(40 * MIB, "The open bars");
            assertThat(scan.bytes()).isEqualTo(20 * MIB);

            assertThatThrownBy(() -> query.part("join").reservation().require(35 * MIB, "The last quotes"))
                    .isInstanceOf(MemoryBudgetException.class)
                    .hasMessageStartingWith("The last quotes needs a memory budget of at least 80 MiB");
        }
    }

    @Test
    void closingGivesBackEveryPartAndReservationOnce() {
        Grant other = budget.grant("other");
        other.reservation().require(MIB, "state");
        Grant query = budget.grant("query");
        Grant part = query.part("scan");
        MemoryBudget.Reservation inner = part.part("worker").reservation();
        inner.require(5 * MIB, "state");

        query.close();
        assertThat(budget.usedBytes()).isEqualTo(MIB);
        inner.require(9 * MIB, "state");
        inner.close();
        part.close();
        query.close();
        assertThat(budget.usedBytes()).isEqualTo(MIB);
        assertThat(other.bytes()).isEqualTo(60 * MIB);
    }

    @Test
    void aClaimPassesToTheQueryThatWaitsForIt() {
        Grant holder = budget.grant("holder");
        Grant scan = holder.part("scan");
        scan.tryClaim(40 * MIB);
        Grant next = budget.grant("next").part("scan");
        CompletableFuture<Boolean> claimed = new CompletableFuture<>();
        Thread waiter = new Thread(() -> claimed.complete(next.awaitClaim(40 * MIB, Integer.MAX_VALUE)));
        waiter.start();
        while (waiter.isAlive() && waiter.getState() != Thread.State.TIMED_WAITING) {
            scan.noteRowsRead(1);
        }

        assertThat(next.claimedBytes()).isZero();
        holder.close();
        assertThat(claimed.join()).isTrue();
        assertThat(next.claimedBytes()).isGreaterThanOrEqualTo(40 * MIB);
    }

    @Test
    void nobodyWaitsForItselfOrForAnIdleHolderOrLongForAShortQuery() {
        Grant held = budget.grant("holder").part("scan");
        held.tryClaim(40 * MIB);
        Grant next = budget.grant("next").part("scan");

        assertThat(next.awaitClaim(40 * MIB, Integer.MAX_VALUE)).isFalse();
        CompletableFuture<Boolean> brief = CompletableFuture.supplyAsync(() -> next.awaitClaim(40 * MIB, 1));
        while (!brief.isDone()) {
            held.noteRowsRead(1);
        }
        assertThat(brief.join()).isFalse();
        assertThat(CompletableFuture.supplyAsync(() -> next.awaitClaim(40 * MIB, Integer.MAX_VALUE))
                        .join())
                .isFalse();
        assertThat(held.claimedBytes()).isGreaterThanOrEqualTo(40 * MIB);
    }

    @Test
    void anInterruptOfOneThreadStopsAllThatWorkForTheOperation() {
        Grant query = budget.grant("The replay");
        Grant scan = query.part("scan");
        Thread.currentThread().interrupt();
        assertThatThrownBy(query::requireNotCancelled).isInstanceOf(CancelledException.class);
        assertThat(Thread.interrupted()).isTrue();

        assertThatThrownBy(scan::requireNotCancelled).hasMessage("The replay was interrupted");
    }
}
