package io.ticklake.internal.expr;

import static io.ticklake.internal.expr.FormulaTest.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Filter;
import io.ticklake.internal.filter.Binder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            date = '2025-03-10' AND NOT (size < 5 OR code IS NULL) | date = '2025-03-10' AND size >= 5 AND code IS NOT NULL |
            10 * 2 < price AND id IN (1, 1 + 1)          | price > 20 AND id IN (1, 2)  |
            ts < TIMESTAMP '2025-03-10 10:00' + INTERVAL '5m' | ts < '2025-03-10 10:05' |
            size > 1 AND bid < price AND symbol = 'A'    | size > 1 AND symbol = 'A'    | bid < price
            size > 1 AND bid < price OR symbol = 'A'     | size > 1 OR symbol = 'A'     | size > 1 AND bid < price OR symbol = 'A'
            NOT (size > 1 OR bid < price)                | size <= 1                    | NOT (size > 1 OR bid < price)
            NOT (size > 1 AND bid < price)               | TRUE                         | NOT (size > 1 AND bid < price)
            time_of_day >= '09:30'                       | TRUE                         | time_of_day >= '09:30'
            price > 1 / 0                                | TRUE                         | price > 1 / 0
            size > 1 AND price > prev(price)             | TRUE                         | size > 1 AND price > prev(price)
            """)
    void splitsIntoWhatPrunesAndTheRest(String filter, String prunes, String rest) {
        Condition condition = Condition.bind(Filter.parse(filter), SCOPE);
        assertThat(condition.prunes())
                .isEqualTo(Binder.bind(Filter.parse(prunes), SCOPE.columns(), SCOPE.dateSource(), SCOPE.session()));
        assertThat(String.valueOf(condition.rest())).isEqualTo(String.valueOf(rest));
    }

    @Test
    void aNullGuardsAsAFalseDoes() {
        Formula rest = Condition.bind(Filter.parse("1 / price > 0 AND id * 2 > 2"), SCOPE)
                .rest();
        Evaluator evaluator = rest.evaluator();
        assertThat(evaluator.select(FormulaTest.ticks(), null)).isEqualTo(1);
        assertThat(evaluator.selected()).startsWith(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            symbol = IEX       | text goes in single quotes
            symbol = "IEX"     | text goes in single quotes
            prize > 1          | the columns are ts, symbol
            price + 1          | where a condition is needed
            ts > 2025 - 3 - 14 | do not go together
            """)
    void aFilterThatDoesNotFitSaysWhy(String filter, String message) {
        assertThatThrownBy(() -> Condition.bind(Filter.parse(filter), SCOPE)).hasMessageContaining(message);
    }
}
