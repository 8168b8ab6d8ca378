package io.ticklake.importer.internal.mapping;

import io.ticklake.Column;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a column other than the time and the symbol is filled. */
public sealed interface ColumnMapping {
    Column target();

    /** The fields that it reads. */
    List<Integer> fields();

    /** The rows in which a field, as text, matches a pattern; or, if {@code negated}, the others. */
    record Condition(int field, Pattern pattern, boolean negated) {
        private static final Pattern ZERO_DECIMALS = Pattern.compile("(?<=\\d)[.,]0+$");

        /** The code 7 is still 7 after a spreadsheet has saved it as 7.0. */
        public boolean matches(String value) {
            return pattern.matcher(value).matches()
                    || pattern.matcher(ZERO_DECIMALS.matcher(value).replaceFirst(""))
                            .matches();
        }
    }

    /** From one field. It is null in the rows of {@code nullWhen}. */
    record Copy(
            Column target,
            int field,
            ValueRule rule,
            @Nullable Condition nullWhen) implements ColumnMapping {
        @Override
        public List<Integer> fields() {
            return List.of(field);
        }
    }

    /** A date or a timestamp, from a field that spells it in its own way. */
    record Time(Column target, TimeMapping time, List<String> placeholders) implements ColumnMapping {
        @Override
        public List<Integer> fields() {
            return time.fields().all();
        }
    }

    /** True unless one of the conditions holds. */
    record Flag(Column target, List<Condition> falseWhen) implements ColumnMapping {
        @Override
        public List<Integer> fields() {
            return falseWhen.stream().map(Condition::field).toList();
        }
    }
}
