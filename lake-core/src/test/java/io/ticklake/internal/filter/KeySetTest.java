package io.ticklake.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.internal.Key;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Key sets agree with bit sets over a few keys. */
class KeySetTest {
    /** Edges lie within, so the first and last keys stand for all beyond. */
    private static final int KEYS = 16;

    private record Both(KeySet set, BitSet bits) {}

    private final Random random = new Random(1);

    @Test
    void membershipAndVerdictsAreThoseOfABitSet() {
        for (int i = 0; i < 500; i++) {
            Both both = any(4);
            for (int min = 0; min < KEYS; min++) {
                assertThat(both.set.contains(Key.of(min))).isEqualTo(both.bits.get(min));
                int max = random.nextInt(min, KEYS);
                int members = both.bits.get(min, max + 1).cardinality();
                assertThat(both.set.covers(min == 0 ? null : Key.of(min), max == KEYS - 1 ? null : Key.of(max)))
                        .isEqualTo(members == 0 ? Verdict.NONE : members > max - min ? Verdict.ALL : Verdict.SOME);
            }
        }
    }

    @Test
    void nothingFollowsTheLargestLong() {
        KeySet last = KeySet.closed(Key.of(Long.MAX_VALUE), Key.of(Long.MAX_VALUE));
        assertThat(last.contains(Key.of(Long.MAX_VALUE))).isTrue();
        assertThat(last.contains(Key.of(Long.MIN_VALUE))).isFalse();
    }

    private Both any(int depth) {
        if (depth == 0) {
            int first = random.nextInt(1, KEYS - 1);
            int last = random.nextInt(first, KEYS - 1);
            BitSet bits = new BitSet();
            bits.set(first, last + 1);
            return new Both(KeySet.closed(Key.of(first), Key.of(last)), bits);
        }
        Both left = any(depth - 1);
        Both right = any(random.nextInt(depth));
        int operation = random.nextInt(3);
        switch (operation) {
            case 0 -> left.bits.flip(0, KEYS);
            case 1 -> left.bits.and(right.bits);
            default -> left.bits.or(right.bits);
        }
        return new Both(
                List.of(
                                left.set.complement(),
                                left.set.intersect(right.set),
                                KeySet.union(List.of(left.set, right.set)))
                        .get(operation),
                left.bits);
    }
}
