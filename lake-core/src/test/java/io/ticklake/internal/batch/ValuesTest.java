package io.ticklake.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value goes in exactly or not at all. */
class ValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.00390625 | decimal(18,8)
            0.00000001 | decimal(18,8)
            -37.63     | decimal(4,2)
            0.00390625 | decimal(38,20)
            0.1        | decimal(1,1)
            0          | decimal(1,1)
            1e17       | decimal(18,0)
            0.1        | float
            -128       | int8
            3.00       | int32
            """)
    void aPriceThatFitsComesBackTheSame(BigDecimal price, String type) {
        for (Object given : List.of(price, price.doubleValue())) {
            assertThat(new BigDecimal(through(type, given).toString())).isEqualByComparingTo(price);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.00390625          | decimal(18,2)
            0.000000001         | decimal(18,8)
            100                 | decimal(4,2)
            -99.995             | decimal(4,2)
            1e18                | decimal(18,0)
            0.30000000000000004 | decimal(18,8)
            1e-30               | decimal(38,20)
            16777217            | float
            1.5                 | int64
            128                 | int8
            1e19                | int64
            """)
    void aPriceThatDoesNotFitIsRefusedNotRounded(BigDecimal price, String type) {
        assertRefused(type, price);
        assertRefused(type, price.doubleValue());
    }

    @Test
    void theDoubleShortCutAgreesWithDecimalArithmetic() {
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            BigDecimal price = BigDecimal.valueOf(
                    random.nextLong(1L << random.nextInt(1, 47)) * (i % 2 * 2 - 1), random.nextInt(10));
            int scale = random.nextInt(10);
            String type = "decimal(18," + scale + ")";
            if (price.stripTrailingZeros().scale() <= scale
                    && price.setScale(scale).precision() <= 18) {
                assertThat(through(type, price.doubleValue())).isEqualTo(price.setScale(scale));
            } else {
                assertRefused(type, price.doubleValue());
            }
        }
    }

    @Test
    void extremesSurviveOrAreRefused() {
        BigDecimal widest = new BigDecimal("-" + "9".repeat(38));
        Instant earliest = Instant.EPOCH.plusNanos(Long.MIN_VALUE);
        assertThat(through("decimal(38,0)", widest)).isEqualTo(widest);
        assertThat(through("int64", Long.MIN_VALUE)).isEqualTo(Long.MIN_VALUE);
        assertThat(through("timestamp_ns", earliest)).isEqualTo(earliest);
        assertThat(through("double", -0.0)).isEqualTo(-0.0);
        assertThat(through("float", Double.NaN)).isEqualTo(Float.NaN);
        assertRefused("timestamp_ns", earliest.minusNanos(1));
        assertRefused("timestamp_us", Instant.EPOCH.plusNanos(1));
        assertRefused("double", (1L << 53) + 1);
        assertRefused("decimal(18,2)", Double.NaN);
        assertRefused("decimal(18,2)", new BigDecimal("1e999999999"));
        assertRefused("int32", "12");
        assertRefused("date", LocalDate.MAX);
    }

    @Test
    void onlyWholeSurrogatePairsAreText() {
        String pairs = "\ud83d\ude00".repeat(250_000);

        assertThat(pairs.equals(through("string", pairs))).isTrue();
        for (String half : List.of("a\ud83d", "\ude00a", "\ude00\ud83d", "\ud83d\ud83d\ude00")) {
            assertThatThrownBy(() -> through("string", half)).hasMessageContaining("surrogate");
        }
    }

    private static Object through(String type, Object value) {
        Vector vector = Vector.of(ColumnType.parse(type));
        Values.add(vector, value);
        return Values.get(vector, 0);
    }

    private static void assertRefused(String type, Object value) {
        Vector vector = Vector.of(ColumnType.parse(type));
        assertThatThrownBy(() -> Values.add(vector, value), "%s in %s", value, type)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("does not fit " + type);
        assertThat(vector.size()).isZero();
    }
}
