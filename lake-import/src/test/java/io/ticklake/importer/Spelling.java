package io.ticklake.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** One way in which a vendor could write a set of ticks, and what its user would know without being asked. */
record Spelling(Times times, ZoneId zone, Order order, Header header, Punctuation punctuation, Packing packing) {
    record Tick(Instant time, String symbol, int id) {}

    enum Times {
        ISO_UTC(true),
        ISO_OFFSET(true),
        ISO_REGION(true),
        EPOCH_SECONDS(true),
        EPOCH_MICROS(true),
        EPOCH_NANOS(true),
        LOCAL(false),
        LETTERS(false),
        DAY_FIRST(false),
        MONTH_FIRST(false),
        DATE_AND_TIME(false),
        DATE_AND_CLOCK(false),
        DATE_AND_MILLIS(false),
        DATE_OF_FIRST_ROW(false),
        DOTNET(false),
        OFFSET_COLUMN(false);

        /** Whether it needs nothing to be known. */
        final boolean plain;

        Times(boolean plain) {
            this.plain = plain;
        }
    }

    enum Order {
        TIME,
        SYMBOL,
        NEWEST_FIRST,
        SHUFFLED
    }

    enum Header {
        TS("ts", "symbol"),
        TIME("Time", "Ticker"),
        TIMESTAMP(" TIMESTAMP", "sym"),
        EXCHANGE("exchange_time", "<INSTRUMENT>");

        final String time;
        final String symbol;

        Header(String time, String symbol) {
            this.time = time;
            this.symbol = symbol;
        }
    }

    enum Punctuation {
        COMMAS,
        TABS,
        EXCEL_EUROPEAN,
        JSON_LINES
    }

    enum Packing {
        NONE,
        GZIP,
        ZIP,
        BZIP2
    }

    byte[] write(List<Tick> ticks, Random random) throws IOException {
        List<Tick> rows = arranged(ticks, random);
        LocalDate firstDate = ticks.get(0).time.atZone(zone).toLocalDate();
        StringBuilder text = new StringBuilder(punctuation == Punctuation.EXCEL_EUROPEAN ? "\uFEFF" : "");
        for (Tick tick : rows) {
            Map<String, String> cells = timeCells(tick.time.atZone(zone), firstDate);
            cells.put(header.symbol, tick.symbol);
            cells.put("price", tick.id + (punctuation == Punctuation.EXCEL_EUROPEAN ? ",25" : ".25"));
            if (tick == rows.get(0) && punctuation != Punctuation.JSON_LINES) {
                text.append(line(cells.keySet()));
            }
            text.append(punctuation == Punctuation.JSON_LINES ? object(cells) : line(cells.values()));
        }
        return packed(text.toString().getBytes(UTF_8));
    }

    /** Ties have an order only in their file, so a shuffle keeps it. */
    private List<Tick> arranged(List<Tick> ticks, Random random) {
        List<Tick> rows = new ArrayList<>(ticks);
        Map<Instant, Integer> places = new HashMap<>();
        ticks.forEach(tick -> places.putIfAbsent(tick.time, random.nextInt()));
        switch (order) {
            case TIME -> {}
            case SYMBOL -> rows.sort(Comparator.comparing(Tick::symbol));
            case NEWEST_FIRST -> Collections.reverse(rows);
            case SHUFFLED -> rows.sort(Comparator.comparing(tick -> places.get(tick.time)));
        }
        return rows;
    }

    private Map<String, String> timeCells(ZonedDateTime time, LocalDate firstDate) {
        Map<String, String> cells = new LinkedHashMap<>();
        long millis = time.toInstant().toEpochMilli();
        if (times.name().startsWith("DATE_")) {
            cells.put("Date", (times == Times.DATE_OF_FIRST_ROW ? firstDate : time.toLocalDate()).toString());
        }
        cells.put(
                header.time,
                switch (times) {
                    case ISO_UTC -> time.toInstant().toString();
                    case ISO_OFFSET -> time.toOffsetDateTime().toString();
                    case ISO_REGION -> time.toString();
                    case EPOCH_SECONDS -> BigDecimal.valueOf(millis, 3).toString();
                    case EPOCH_MICROS -> millis + "000";
                    case EPOCH_NANOS -> millis + "000000";
                    case LOCAL, OFFSET_COLUMN -> format("yyyy-MM-dd HH:mm:ss.SSS", time);
                    case LETTERS -> format("yyyy-MM-dd HH:mm:ss.SSS z", time);
                    case DAY_FIRST -> format("dd/MM/yyyy HH:mm:ss.SSS", time);
                    case MONTH_FIRST -> format("M/d/yyyy h:mm:ss.SSS a", time);
                    case DATE_AND_TIME, DATE_OF_FIRST_ROW -> format("H:mm:ss.SSS", time);
                    case DATE_AND_CLOCK -> Long.toString(Long.parseLong(format("HHmmssSSS", time)));
                    case DATE_AND_MILLIS -> Long.toString(time.toLocalTime().toNanoOfDay() / 1_000_000);
                    case DOTNET ->
                        Long.toString((millis + time.getOffset().getTotalSeconds() * 1000L) * 10_000
                                + 621_355_968_000_000_000L);
                });
        if (times == Times.OFFSET_COLUMN) {
            cells.put("UTC offset", format("xxx", time));
        }
        return cells;
    }

    private static String format(String pattern, ZonedDateTime time) {
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
    }

    private String line(Collection<String> cells) {
        return punctuation == Punctuation.EXCEL_EUROPEAN
                ? String.join(";", cells) + "\r\n"
                : String.join(punctuation == Punctuation.TABS ? "\t" : ",", cells) + "\n";
    }

    private static String object(Map<String, String> cells) {
        return cells.entrySet().stream()
                .map(cell -> '"' + cell.getKey().strip() + "\":\"" + cell.getValue() + '"')
                .collect(Collectors.joining(",", "{", "}\n"));
    }

    private byte[] packed(byte[] text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = switch (packing) {
            case NONE -> bytes;
            case GZIP -> new GZIPOutputStream(bytes);
            case ZIP -> new ZipOutputStream(bytes);
            case BZIP2 -> new BZip2CompressorOutputStream(bytes, 1);
        }) {
            if (out instanceof ZipOutputStream zip) {
                zip.putNextEntry(new ZipEntry("ticks.txt"));
            }
            out.write(text);
        }
        return bytes.toByteArray();
    }
}
