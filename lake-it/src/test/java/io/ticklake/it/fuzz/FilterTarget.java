package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.ticklake.Filter;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.it.EveryType;
import io.ticklake.store.Stores;
import java.util.List;
import java.util.stream.Stream;

/** Filter text: it must print as text that means the same, and no row may pass both it and its negation. */
final class FilterTarget implements Target {
    private static final int ROWS = 40;

    private final Scan all;

    FilterTarget() {
        Table table = TickLake.open(Stores.memory()).createTable("t", TableSpec.of(EveryType.SCHEMA));
        new EveryType(1).append(table, ROWS);
        all = table.scan().select("id");
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        "symbol IN ('BAGO', 'it''s') AND NOT (f64 < -1.5e3 OR note IS NOT NULL)",
                        "date BETWEEN '2025-02-28' AND DATE '2025-03-01' OR date <> '+999999-12-31'",
                        "ts >= TIMESTAMP '2025-02-28 13:30:00.5+01:00[Europe/Paris]' and received < 1740744000000000000",
                        "\"d38\" NOT IN (1e30, .5, -Infinity) or `f32` == NaN or 1e-999999999 <= d9",
                        "raw != X'00ff' AND flag AND TRUE OR FALSE OR i8 NOT BETWEEN -128 AND 9223372036854775808",
                        "expiry > '2025-01-01' and sent = '2025-02-28' and (flag = false or d18 > 1e2147483647)")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    public void read(byte[] input) {
        Filter filter = Filter.parse(new String(input, UTF_8));
        assertThatCode(() -> assertThat(Filter.parse(filter.toString())).isEqualTo(filter))
                .doesNotThrowAnyException();
        assertThat(all.where(filter).count() + all.where(Filter.not(filter)).count())
                .isLessThanOrEqualTo(ROWS);
    }
}
