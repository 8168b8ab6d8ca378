package io.ticklake.engine.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.internal.PartitionColumns;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/**
 * The rows that may share a file.
 *
 * @param values the partition columns, as the log spells them
 * @param folder where its files go: empty, or ending in {@code /}
 * @param lastTime the last stored time that belongs to it
 */
record Partition(Map<String, String> values, String folder, long lastTime) {
    private static final int MAX_FOLDER_SYMBOL_BYTES = 60;

    /** The partition of a stored time, before any split by symbol. */
    static Partition of(long time, Partitioning partitioning, SessionCalendar calendar) {
        if (partitioning == Partitioning.NONE) {
            return new Partition(Map.of(), "", Long.MAX_VALUE);
        }
        LocalDate date = LocalDate.ofEpochDay(calendar.epochDayOf(time));
        boolean monthly = partitioning == Partitioning.MONTH;
        String column = monthly ? PartitionColumns.MONTH : TableSpec.DATE;
        String value = monthly ? YearMonth.from(date).toString() : date.toString();
        LocalDate next = monthly ? date.withDayOfMonth(1).plusMonths(1) : date.plusDays(1);
        return new Partition(Map.of(column, value), column + "=" + value + "/", calendar.lastTimeBefore(next));
    }

    /**
     * The part of this partition that holds one symbol. Readers take the symbol from the log, so the folder need only be
     * harmless. It escapes small letters too, as some file systems would not keep "abc" apart from "ABC".
     */
    Partition ofSymbol(String column, String symbol) {
        StringBuilder name = new StringBuilder(folder).append("symbol=");
        byte[] bytes = symbol.getBytes(UTF_8);
        for (int i = 0; i < Math.min(bytes.length, MAX_FOLDER_SYMBOL_BYTES); i++) {
            char next = (char) bytes[i];
            if ((next >= 'A' && next <= 'Z') || (next >= '0' && next <= '9') || next == '-' || next == '_') {
                name.append(next);
            } else {
                name.append('%').append(HexFormat.of().withUpperCase().toHexDigits(bytes[i]));
            }
        }
        Map<String, String> withSymbol = new HashMap<>(values);
        withSymbol.put(column, symbol);
        return new Partition(withSymbol, name.append('/').toString(), lastTime);
    }
}
