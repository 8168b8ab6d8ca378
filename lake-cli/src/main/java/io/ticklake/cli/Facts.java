package io.ticklake.cli;

import io.ticklake.export.internal.AlignedRecords;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One record: for programs a single row, and for people a line for each value. */
final class Facts {
    private final List<String> names = new ArrayList<>();
    private final List<@Nullable Object> values = new ArrayList<>();

    Facts add(String name, @Nullable Object value) {
        names.add(name);
        values.add(value);
        return this;
    }

    void write(Output output, Console console) {
        if (!output.isForPeople()) {
            output.write(names, List.of(values), console);
            return;
        }
        int width = names.stream().mapToInt(String::length).max().orElse(0) + 4;
        for (int i = 0; i < names.size(); i++) {
            Object value = output.shown(values.get(i));
            String label = names.get(i).replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
            String text = value instanceof BigDecimal exact ? exact.toPlainString() : Objects.toString(value, "none");
            console.print(label + " ".repeat(Math.max(1, width - label.length())) + AlignedRecords.printable(text));
        }
    }
}
