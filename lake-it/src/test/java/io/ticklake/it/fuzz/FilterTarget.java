package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Scan;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.expr.Evaluator;
import io.ticklake.internal.expr.Formula;
import io.ticklake.internal.expr.RowMatcher;
import io.ticklake.internal.expr.Scope;
import io.ticklake.it.EveryType;
import io.ticklake.store.Stores;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The text of filters and formulas. It must print as text that means the same, and give the same values in batches of any
 * size. Splitting a filter into a part that prunes and a rest must not change the rows that it keeps.
 */
final class FilterTarget implements Target {
    private static final int ROWS = 40;
    private static final int[] ONE_SERIES = new int[ROWS];
    private static final Scope SCOPE =
            Scope.of(TableSpec.of(EveryType.SCHEMA).session(Session.of("America/Chicago@17:00")));

    private final Scan all;
    private final Batch rows = new Batch(EveryType.SCHEMA);

    FilterTarget() {
        Table table = TickLake.open(Stores.memory())
                .createTable("t", TableSpec.of(EveryType.SCHEMA).session(SCOPE.session()));
        new EveryType(1).append(table, ROWS);
        all = table.scan().select("id");
        new EveryType(1).addTo(rows, ROWS);
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        "symbol IN ('BAGO', 'it''s') AND NOT (f64 < -1.5e3 OR note IS NOT NULL)",
                        "date BETWEEN '2025-02-28' AND DATE '2025-03-01' OR date <> '+999999-12-31'",
                        "ts >= TIMESTAMP '2025-02-28 13:30:00.5+01:00[Europe/Paris]' and received < 1740744000000000000",
                        "\"d38\" NOT IN (1e30, .5, -Infinity) or `f32` == NaN or 1e-999999999 <= d9",
                        "raw != X'00ff' AND flag AND TRUE OR FALSE OR i8 NOT BETWEEN -128 AND 9223372036854775808",
                        "expiry > '2025-01-01' and sent = '2025-02-28' and (flag = false or d18 > 1e2147483647)",
                        "d9 * i32 > 1e3 AND (f64 + f32) / 2 < d18 OR i64 >> i8 & 1 << 2 <> 0 AND i16 > 2 * 3",
                        "CASE WHEN i8 > 0 THEN ln(f64 / prev(fill(f64))) WHEN flag THEN -sqrt(exp(d9)) ELSE NULL END",
                        "round(d38 % d18 / 3, -2) + floor(d9) * ceil(1.5) - abs(i16 + 0) // sign(f32) + nullif(i32, 0)",
                        "time_of_day BETWEEN '09:30' AND TIME '16:00' AND received - prev(ts + INTERVAL '5s') > '1ms'",
                        "least(note, symbol) NOT LIKE '%!_a_' ESCAPE '!' OR coalesce(raw, X'00') IN (raw, X'ff')",
                        "CASE date WHEN expiry + 1 THEN CAST(d18 AS string) ELSE '1.5' END::decimal(20,2)",
                        "least(sent::date, date)::timestamp_ns > '2025-01-01'::timestamp AND (d9 % 9)::int8::boolean")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    public void read(byte[] input) {
        String text = new String(input, UTF_8);
        Filter filter = Filter.parse(text);
        assertThatCode(() -> assertThat(Filter.parse(filter.toString())).isEqualTo(filter))
                .doesNotThrowAnyException();
        Formula formula = Formula.bind(text, SCOPE);
        List<Object> values = evaluate(formula, ROWS);
        assertThatCode(() -> assertThat(evaluate(Formula.bind(formula.toString(), SCOPE), 7))
                        .containsExactlyElementsOf(values))
                .doesNotThrowAnyException();
        assertThat(formula.nullable() || !values.contains(null)).isTrue();
        if (formula.type().equals(ColumnType.BOOLEAN) && !formula.looksBack()) {
            int matches = Collections.frequency(values, true);
            assertThat(new RowMatcher(Condition.bind(filter, SCOPE)).select(rows))
                    .isEqualTo(matches);
            assertThat(all.where(filter).count()).isEqualTo(matches);
            assertThat(all.where(Filter.not(filter)).count()).isEqualTo(Collections.frequency(values, false));
        }
    }

    private List<Object> evaluate(Formula formula, int batchRows) {
        Evaluator evaluator = formula.evaluator();
        Vector result = Vector.of(formula.type());
        Batch part = new Batch(rows.schema());
        for (int from = 0; from < ROWS; from += batchRows) {
            part.clear();
            part.append(rows, from, Math.min(batchRows, ROWS - from));
            evaluator.append(part, ONE_SERIES, result);
        }
        return IntStream.range(0, ROWS).mapToObj(row -> Values.get(result, row)).toList();
    }
}
