package io.ticklake.cli;

import io.ticklake.Stored;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Tells what {@code --into} did: in words for people, and as one record for programs. */
final class StoredReport {
    private StoredReport() {}

    static void write(Stored stored, TableRef table, Output output, Console console) {
        console.tell(inWords(stored, table.location()));
        Result result = Result.at(table.name(), stored.version())
                .with("rowsAdded", stored.rowsAdded())
                .with("rowsRemoved", stored.rowsRemoved())
                .with("rowsSkipped", stored.rowsSkipped())
                .with("filesAdded", stored.filesAdded())
                .with("filesRemoved", stored.filesRemoved())
                .with("daysAdded", stored.daysAdded().size())
                .with("daysRedone", stored.daysRedone().size())
                .with("daysKept", stored.daysKept().size())
                .with("daysOutdated", stored.daysOutdated().size());
        Result.write(List.of(result), output, console);
        if (!stored.daysOutdated().isEmpty()) {
            console.tell("The rows of " + days(stored.daysOutdated())
                    + " may be out of date: the input has new ticks for them, but has lost earlier ones."
                    + " To redo them from what it has, delete them from " + table.location());
        }
    }

    private static String inWords(Stored stored, String table) {
        List<String> parts = new ArrayList<>();
        parts.add(
                stored.rowsAdded() + stored.rowsRemoved() == 0
                        ? "Stored nothing: version " + stored.version() + " of " + table + " is up to date"
                        : "Stored " + Words.count(stored.rowsAdded(), "row") + " in " + table + ", version "
                                + stored.version());
        if (!stored.daysRedone().isEmpty()) {
            parts.add("redid " + days(stored.daysRedone()) + ", which removed "
                    + Words.count(stored.rowsRemoved(), "row"));
        }
        if (stored.rowsSkipped() > 0) {
            parts.add("its key skipped " + Words.number(stored.rowsSkipped()));
        }
        if (!stored.daysKept().isEmpty()) {
            parts.add("kept " + days(stored.daysKept()) + ", whose ticks have expired");
        }
        return String.join("; ", parts);
    }

    private static String days(List<LocalDate> dates) {
        return dates.size() == 1
                ? dates.get(0).toString()
                : Words.count(dates.size(), "day") + " from " + dates.get(0) + " to " + dates.get(dates.size() - 1);
    }
}
