package io.ticklake.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Formulas on four ticks of two symbols, around a change of the clocks. */
class FormulaTest {
    private static final Schema SCHEMA = Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_US),
            Column.required("symbol", ColumnType.STRING),
            Column.optional("Price", ColumnType.DOUBLE),
            Column.required("size", ColumnType.INT32),
            Column.optional("bid", ColumnType.decimal(18, 8)),
            Column.required("id", ColumnType.INT64),
            Column.optional("code", ColumnType.STRING));
    static final Scope SCOPE = new Scope(SCHEMA, SCHEMA.column("ts"), Session.of("America/New_York@17:00"));
    private static final int[] SERIES = {0, 1, 0, 0};

    static Batch ticks() {
        Batch batch = new Batch(SCHEMA);
        add(batch, "2025-03-07T14:30:00Z", "A_1", 10.0, 5000, new BigDecimal("95000.5"), 1L, "12");
        add(batch, "2025-03-07T22:00:00Z", "Bé1", 0.0, -3, new BigDecimal("-0.125"), Long.MAX_VALUE, "x");
        add(batch, "2025-03-10T13:30:00Z", "A_1", null, 0, null, -7L, null);
        add(batch, "2025-03-10T13:30:01.5Z", "A_1", 40.0, 2, BigDecimal.ONE, 4L, " 2.5 ");
        return batch;
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            size * 1000000                           ; int64         ; 5000000000 -3000000 0 2000000
            price * size > 1000                      ; boolean       ; true false null false
            10 / size                                ; double        ; 0.002 -3.3333333333333335 null 5.0
            10 // size + 10 % size                   ; int64         ; 10 -2 null 5
            round(ln(price / 10) + sqrt(size), 3)    ; double        ; 70.711 null null 2.801
            bid * bid                                ; decimal(36,16); 9025095000.25 0.015625 null 1
            (bid + bid) / 2                          ; double        ; 95000.5 -0.125 null 1.0
            round(bid, 2)                            ; decimal(18,2) ; 95000.5 -0.13 null 1
            abs(size)                                ; int32         ; 5000 3 0 2
            coalesce(price, bid, -1)                 ; double        ; 10.0 0.0 -1.0 40.0
            nullif(size, 0)                          ; int32         ; 5000 -3 null 2
            least(code, symbol)                      ; string        ; 12 Bé1 A_1 _2.5_
            case sign(size) when 1 then 'buy' when -1 then 'sell' end ; string ; buy sell null buy
            id & 4 <> 0                              ; boolean       ; false true false true
            symbol like '__1'                        ; boolean       ; true true true true
            symbol like '%!_%' escape '!'            ; boolean       ; true false true true
            size in (id - 2, 0, price)               ; boolean       ; false false true true
            size::varchar                            ; string        ; 5000 -3 0 2
            date                                     ; date          ; 2025-03-07 2025-03-08 2025-03-10 2025-03-10
            date - prev(date)                        ; int64         ; null null 3 0
            time_of_day between '9:30' and '09:30:01'; boolean       ; true false true false
            time_of_day(ts) // interval '1m'         ; int64         ; 570 1020 570 570
            (ts - prev(ts)) / interval '1s'          ; double        ; null null 255600.0 1.5
            abs(prev(ts) - ts) <= '1.5s'             ; boolean       ; null null false true
            ts + interval '1s' > '2025-03-10T13:30:01Z' ; boolean    ; false false false true
            prev(price)                              ; double        ; null null 10.0 null
            price - prev(fill(price))                ; double        ; null null null 30.0
            prev(prev(code))                         ; string        ; null null null 12
            case when size = 2 then prev(id) end     ; int64         ; null null null -7
            case when id < 100 then id * 2 else 0 end; int64         ; 2 0 -14 8
            id * 2 > 0 and id < 100                  ; boolean       ; true false false true
            id > 100 or id * 2 > 0                   ; boolean       ; true true false true
            coalesce(price, id + 1)                  ; double        ; 10.0 0.0 -6.0 40.0
            prev(id + 1)                             ; int64         ; null null 2 -6
            case when code <> 'x' then code::int end ; int32         ; 12 null null 3
            case when nullif(size, -3) > 0 and id * 2 > 0 then 1 end ; int32 ; 1 null null 1
            """)
    void computes(String text, String type, String values) {
        Formula formula = Formula.bind(text, SCOPE);
        assertThat(formula.type()).hasToString(type);
        assertThat(printed(formula)).isEqualTo(values);
        assertThat(formula.nullable() || !values.contains("null")).isTrue();
        assertThat(Formula.bind(formula.toString(), SCOPE)).isEqualTo(formula).hasSameHashCodeAs(formula);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            1 + abs(id * 2)              | Cannot compute id * 2: for 9223372036854775807 and 2, the result does not fit int64
            id + 1 is null               | Cannot compute id + 1
            fill(id + 1) > 0 or size > 0 | Cannot compute id + 1
            size::int8                   | CAST(size AS int8): for 5000, the result does not fit int8
            code::double                 | for 'x'
            symbol = IEX                 | text goes in single quotes
            symbol in (IEX)              | Unknown column 'IEX'
            symbol + 1                   | symbol + 1: it needs a number, not string
            price // 2                   | floor(a / b)
            (size > 1) & (id > 1)        | AND and OR
            coalesce(code, 0)            | string and int32 do not go together
            not size & 4                 | as in size & 4 <> 0
            ts + 5                       | INTERVAL '5s'
            ts > 2025 - 3 - 14           | timestamp_us and int64 do not go together
            id > '5m'                    | INTERVAL '5s'
            time_of_day > '25:00'        | not a time of day
            round(price, size)           | constant whole number
            bid * bid * bid * bid * bid  | 40 decimal places
            price::varchar               | double cannot be cast to string
            """)
    void refuses(String text, String message) {
        assertThatThrownBy(() -> printed(Formula.bind(text, SCOPE)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void saysWhatItNeedsAndGives() {
        Formula formula = Formula.bind("PRICE > 1 and date > '2025-01-01'", SCOPE);
        assertThat(formula.columns()).containsExactly("Price", "ts");
        assertThat(formula.looksBack()).isFalse();
        assertThat(Formula.bind("1 + fill(size)", SCOPE).looksBack()).isTrue();
        assertThat(List.of("size / 2", "coalesce(price, 0)", "fill(id)", "code is null", "least(price, size)"))
                .noneMatch(text -> Formula.bind(text, SCOPE).nullable());
    }

    @Test
    void aLongExpressionRunsUpToItsLimit() {
        assertThat(printed(Formula.bind(alternatives(3000), SCOPE))).isEqualTo("false false true true");
        assertThatThrownBy(() -> Formula.bind(alternatives(30_000), SCOPE))
                .hasMessageContaining("at most 20000 values");
    }

    @Test
    void stateOutlivesBatchesAndHoldsOnlyTheTextThatItNeeds() {
        Schema schema = Schema.of(Column.optional("note", ColumnType.STRING));
        Evaluator evaluator = Formula.bind("coalesce(prev(note), 'first')", new Scope(schema, null, Session.UTC))
                .evaluator();
        Batch batch = new Batch(schema);
        Vector result = Vector.of(ColumnType.STRING);
        int rows = 21_000;
        int[] series = IntStream.range(0, rows).map(row -> row % 700).toArray();
        for (int first = 0; first < 5 * rows; first += rows) {
            batch.clear();
            for (int row = first; row < first + rows; row++) {
                Values.add(batch.vector(0), "note number " + row);
            }
            evaluator.append(batch, series, result);
        }
        batch.clear();
        assertThat(IntStream.range(0, 5 * rows))
                .allMatch(row -> (row < 700 ? "first" : "note number " + (row - 700)).equals(Values.get(result, row)));
        assertThat(evaluator.stateBytes()).isBetween(700L * 17, 400_000L);
    }

    @Test
    void selectsAcrossChunksAndFindsColumnsByName() {
        Batch batch = new Batch(Schema.of(SCHEMA.column("id"), SCHEMA.column("size")));
        for (int row = 0; row < 5000; row++) {
            Values.add(batch.vector(0), row);
            Values.add(batch.vector(1), row % 7);
        }
        Evaluator evaluator = Formula.bind("id % size = 1", SCOPE).evaluator();
        assertThat(evaluator.select(ticks(), null)).isEqualTo(2);
        int found = evaluator.select(batch, null);
        assertThat(Arrays.copyOf(evaluator.selected(), found))
                .isEqualTo(IntStream.range(0, 5000)
                        .filter(row -> row % 7 != 0 && row % (row % 7) == 1)
                        .toArray());
    }

    private static String alternatives(int count) {
        return IntStream.range(0, count).mapToObj(i -> "size - " + i + " = 0").collect(Collectors.joining(" or "));
    }

    private static void add(Batch batch, String time, Object... values) {
        Values.add(batch.vector(0), Instant.parse(time));
        for (int i = 0; i < values.length; i++) {
            Values.add(batch.vector(i + 1), values[i]);
        }
    }

    private static String printed(Formula formula) {
        Vector result = Vector.of(formula.type());
        formula.evaluator().append(ticks(), formula.looksBack() ? SERIES : null, result);
        return IntStream.range(0, result.size())
                .mapToObj(row -> Values.get(result, row))
                .map(value -> value instanceof BigDecimal number
                        ? number.stripTrailingZeros().toPlainString()
                        : String.valueOf(value).replace(' ', '_'))
                .collect(Collectors.joining(" "));
    }
}
