package io.ticklake.engine.internal.bars;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DivisorTest {
    @Test
    void agreesWithDivisionOnBothSidesOfAMultiple() {
        Random random = new Random(1);
        for (int trial = 0; trial < 20_000; trial++) {
            long power = 4L << random.nextInt(48);
            long divisor = power + (trial % 2 == 0 ? random.nextInt(3) - 1 : random.nextLong(power));
            long multiple = divisor * (1 + random.nextLong((1L << (52 + random.nextInt(10))) / divisor));
            for (long dividend : new long[] {0, multiple - 1, multiple}) {
                assertThat(new Divisor(divisor).quotientOf(dividend)).isEqualTo(dividend / divisor);
            }
        }
    }
}
