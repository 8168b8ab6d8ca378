package io.ticklake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.InvalidInputException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTextTest {
    @Test
    void readsWhatUsersType() {
        Filter cheap = Filter.less("price", 10);
        assertThat(Filter.parse("symbol in ('A', 'O''N') and not (price<10 OR venue is null)"))
                .isEqualTo(Filter.in("symbol", List.of("A", "O'N")).and(Filter.not(cheap.or(Filter.isNull("venue")))));
        assertThat(Filter.parse("a OR price < 10 AND b"))
                .isEqualTo(Filter.equal("a", true).or(cheap.and(Filter.equal("b", true))));
        assertThat(Stream.of("10 > price", "price\u00a0<\n1e1", "\"price\" < +10.00", "`price` < 10.", "((price < 10))")
                        .map(Filter::parse))
                .containsOnly(cheap);
        assertThat(Filter.parse("x NOT BETWEEN -1 AND .5"))
                .isEqualTo(Filter.not(Filter.atLeast("x", -1).and(Filter.atMost("x", 0.5))));
        assertThat(Filter.parse("x != 1 AND x == 2"))
                .isEqualTo(Filter.notEqual("x", 1).and(Filter.equal("x", 2)));
        assertThat(Filter.parse("ts >= timestamp '2025-03-14 09:30-04:00'"))
                .isEqualTo(Filter.atLeast("ts", Instant.parse("2025-03-14T13:30:00Z")));
        assertThat(Filter.parse("date = DATE '2025-03-14'")).isEqualTo(Filter.equal("date", LocalDate.of(2025, 3, 14)));
    }

    /** The sign § marks the place, and is taken out. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            §                            | expected a column name or a value, found the end
            price > §                    | found the end
            date = §2025-03-14           | a date goes in single quotes
            time_of_day > 09§:30         | single quotes
            a < b §< c                   | AND, OR or the end
            §log(a) > 1                  | the functions are abs, sign
            §round(a, 1, 2) > 1          | takes 1 or 2 arguments, not 3
            a = 1 §-- comment            | no comments
            CAST(a AS §number) > 1       | the types are
            CASE WHEN a THEN b§          | expected END
            a > INTERVAL §'1 month'      | a length of time
            a > INTERVAL §5 SECOND       | INTERVAL '5s'
            a LIKE 'x' ESCAPE §'ab'      | one character
            symbol = §‘BAGO’             | plain single quotes
            symbol = §'BAGO              | never closed
            venue = §NULL                | IS NULL
            (a = 1§                      | expected )
            a = 1 §b = 2                 | AND, OR or the end
            a = 1 §&& b = 2              | unexpected character
            a IN (1, §)                  | or a value
            a NOT §= 1                   | IN or BETWEEN
            a BETWEEN 1 §OR 2            | expected AND
            a LIKE §x                    | a pattern in single quotes
            d = DATE §'2025-02-30'       | a date or time
            b = X§'abc'                  | hexadecimal
            a = §1e99999999999           | expected a value
            """)
    void anErrorPointsAtThePlace(String marked, String problem) {
        int at = marked.indexOf('§');
        String text = marked.replace("§", "");
        assertThatThrownBy(() -> Filter.parse(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("character " + (at + 1) + ":", problem)
                .hasMessageEndingWith("\n  " + text + "\n  " + " ".repeat(at) + "^");
    }

    @Test
    void whatPrintsReadsBack() {
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            Filter filter = filter(random, 4);
            assertThat(Filter.parse(filter.toString())).isEqualTo(filter).hasSameHashCodeAs(filter);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            10.0 < price and flag                  ; price > 10 AND flag = true
            case between 1 and 2 or when is null   ; case >= 1 AND case <= 2 OR when IS NULL
            a-(b-c)*-1.50>=2e4                     ; a - (b - c) * -1.50 >= 2e4
            (a - b) - c = a - (b - c)              ; a - b - c = a - (b - c)
            flags&(1<<3)<>0                        ; flags & (1 << 3) <> 0
            - -a = -(-1) + -(Infinity)             ; -(-a) = 1 + -Infinity
            (a < b) is not null                    ; NOT ((a < b) IS NULL)
            a + 1 not between b and 2              ; NOT (a + 1 BETWEEN b AND 2)
            a in (1.0, b)                          ; a IN (1, b)
            ABS(a)::bigint = coalesce(true and true, null) ; CAST(abs(a) AS int64) = coalesce(true, NULL)
            like not like 'a!_%' escape '!'        ; NOT (like LIKE 'a!_%' ESCAPE '!')
            case end when 1 then "case" else end end ; CASE end WHEN 1 THEN "case" ELSE end END
            time > time '9:30' + interval '90 seconds' ; time > TIME '09:30' + INTERVAL '90s'
            """)
    void printsInOneFormThatReadsBack(String text, String printed) {
        assertThat(Filter.parse(text)).hasToString(printed).isEqualTo(Filter.parse(printed));
    }

    @Test
    void chainsAndCallsCountAsDepth() {
        for (String step : List.of(" + 1", " * 1", " & 1", "::int64")) {
            Filter deepest = Filter.parse("a" + step.repeat(99) + " > 0");
            assertThat(Filter.parse(deepest.toString())).isEqualTo(deepest);
            assertThatThrownBy(() -> Filter.parse("a" + step.repeat(1_000_000)))
                    .hasMessageContaining("at most 100 levels");
        }
        for (String opening : List.of("- ", "abs(", "CASE WHEN ", "CAST(", "a IN ((")) {
            assertThatThrownBy(() -> Filter.parse(opening.repeat(1_000_000)))
                    .hasMessageContaining("at most 100 levels");
        }
    }

    @Test
    void limitsAreStatedAndLongFlatFiltersAreFine() {
        assertThat(Filter.parse("(".repeat(100) + "a = 1" + ")".repeat(100))).isEqualTo(Filter.equal("a", 1));
        for (String deep :
                List.of("(".repeat(101) + "a" + ")".repeat(101), "(".repeat(1_000_000), "NOT ".repeat(1_000_000))) {
            assertThatThrownBy(() -> Filter.parse(deep))
                    .hasMessageContaining("at most 100 levels")
                    .satisfies(e -> assertThat(e.getMessage()).hasSizeLessThan(400));
        }
        assertThatThrownBy(() -> Filter.parse("a = " + "9".repeat(1_000_000)))
                .hasMessageContaining("at most 400 characters");
        String flat = IntStream.range(0, 20_000).mapToObj(i -> "a = " + i).collect(Collectors.joining(" OR "));
        assertThat(Filter.parse(flat)).hasToString(flat);
    }

    @Test
    void theDeepestFilterReadsBackFromItsText() {
        Filter deepest = Filter.parse("NOT ".repeat(100) + "a = 1");
        assertThat(Filter.parse(deepest.toString())).isEqualTo(deepest);
        assertThatThrownBy(() -> Filter.not(deepest)).hasMessageContaining("at most 100 levels");
    }

    @Test
    void valuesOfOtherClassesAreRefused() {
        assertThatThrownBy(() -> Filter.equal("ts", LocalDateTime.MIN))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("LocalDateTime");
        assertThatThrownBy(() -> Filter.equal("a", null))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("isNull");
    }

    private static Filter filter(Random random, int depth) {
        String column = pick(
                random,
                "a",
                "date",
                "x",
                "and",
                "NaN",
                "two words",
                "q\"uote",
                "1st",
                "preço",
                "timestamp",
                "case",
                "end",
                "like");
        return switch (random.nextInt(depth == 0 ? 6 : 12)) {
            case 0 -> Filter.equal(column, value(random));
            case 1 -> Filter.notEqual(column, value(random));
            case 2 -> Filter.between(column, value(random), value(random));
            case 3 ->
                Filter.in(
                        column,
                        Stream.generate(() -> value(random))
                                .limit(random.nextInt(4))
                                .toList());
            case 4 -> Filter.isNotNull(column);
            case 5 -> Filter.all();
            case 6, 7 -> Filter.not(filter(random, depth - 1));
            case 8, 9 -> filter(random, depth - 1).and(filter(random, depth - 1));
            default -> filter(random, depth - 1).or(filter(random, depth - 1));
        };
    }

    private static Object value(Random random) {
        return FilterTextTest.<Object>pick(
                random,
                random.nextLong(),
                random.nextGaussian(),
                0.1f,
                -0.0,
                1e300,
                Double.MIN_VALUE,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                new BigDecimal("100.500"),
                "",
                "it's",
                "\\\n😀",
                true,
                new byte[] {0, -1},
                LocalDate.ofEpochDay(random.nextInt()),
                Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000)));
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
