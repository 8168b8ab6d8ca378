package io.ticklake.bench.report;

import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.Tuning;
import io.ticklake.bench.speed.ScanSuite;
import io.ticklake.bench.storage.EncodingSuite;
import io.ticklake.bench.storage.EncodingSuite.Form;
import io.ticklake.bench.storage.PushdownSuite;
import io.ticklake.bench.storage.Query;
import io.ticklake.bench.storage.StringsSuite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** The sections on what lies inside a file. */
final class LayoutSections {
    private static final Trial PUSHDOWN = Trial.of(PushdownSuite.class).with("query", Query.EVERYTHING);
    private static final Set<String> WITHOUT_DELTAS = Set.of("symbol", "price", "venue");

    private LayoutSections() {}

    static void pushdown(Bench bench, Block block) throws IOException {
        block.table("Query", "Rows", "kB read", "ms");
        for (String columns : bench.cases(List.of(ScanSuite.SIX, Query.USUAL_COLUMNS, "price"))) {
            Timing read = bench.time(PUSHDOWN.with("columns", columns), Pace.GRID);
            block.row(
                    "All of `" + columns.replace("+", "`, `") + "`",
                    read.count("rows"),
                    kilobytes(read),
                    read.millis());
        }
        for (Query query : EnumSet.complementOf(EnumSet.of(Query.EVERYTHING))) {
            Timing read = bench.time(PUSHDOWN.with("query", query), Pace.GRID);
            block.row(query.description, read.count("rows"), kilobytes(read), read.millis());
        }
    }

    static void storage(Bench bench, Block block) throws IOException {
        Trial table = PUSHDOWN.with("columns", ScanSuite.THREE);
        block.table("Table", "Bytes a tick", "Scan of time, price and size, ms", "One symbol on one day, kB read");
        storageRow(bench, block, "Default", table);
        storageRow(bench, block, "`Tuning.SIZE`", table.with("tuning", Tuning.SIZE));
        storageRow(bench, block, "Price as `decimal(18,2)`", table.with("decimalPrice", true));
    }

    static void layouts(Bench bench, Block block) throws IOException {
        setting(bench, block, "Layout", "layout", List.of(Layout.BY_TIME, Layout.BY_SYMBOL, Layout.SLICED));
        setting(
                bench,
                block,
                "Slice rows",
                "sliceRows",
                around(FileOptions.DEFAULTS.sliceRows(), 16_384, 65_536, 500_000));
        setting(
                bench,
                block,
                "Page rows",
                "pageRows",
                around(FileOptions.DEFAULTS.pageRows(), 512, 2048, 16_384, 65_536));
    }

    static void encodings(Bench bench, Block block) throws IOException {
        block.table(
                "Column and encoding",
                "zstd: bytes",
                "write",
                "read",
                "snappy: bytes",
                "write",
                "read",
                "none: bytes",
                "write",
                "read");
        for (String column : List.of("ts", "symbol", "price", EncodingSuite.DECIMAL_PRICE, "size", "side", "venue")) {
            for (Form form : Form.values()) {
                if (form == Form.DELTA && WITHOUT_DELTAS.contains(column)) {
                    continue;
                }
                List<Object> cells = new ArrayList<>(
                        List.of(column + ", " + Block.label(form).toLowerCase(Locale.ROOT)));
                for (Compression codec :
                        form == Form.CHOSEN ? List.of(Compression.ZSTD) : bench.cases(List.of(Compression.values()))) {
                    Trial trial = Trial.of(EncodingSuite.class)
                            .with("column", column)
                            .with("form", form)
                            .with("compression", codec);
                    Timing write = bench.time(trial.method("encode"), Pace.GRID);
                    Timing read = bench.time(trial.method("decode"), Pace.GRID);
                    cells.addAll(List.of(bytesPerTick(write), nanosPerTick(write), nanosPerTick(read)));
                }
                block.row(cells.toArray());
            }
        }

        block.table("symbol and venue in Arrow", "Bytes per tick", "Scan, ns per tick");
        for (boolean dictionary : List.of(false, true)) {
            Timing scan = bench.time(Trial.of(StringsSuite.class).with("dictionary", dictionary), Pace.BRIEF);
            block.row(dictionary ? "`dictionaryEncoded()`" : "Plain strings", bytesPerTick(scan), nanosPerTick(scan));
        }
    }

    private static void storageRow(Bench bench, Block block, String name, Trial table) throws IOException {
        Timing all = bench.time(table, Pace.BRIEF);
        block.row(
                name,
                all.count("storedPerTick"),
                all.millis(),
                kilobytes(bench.time(table.with("query", Query.ONE_SYMBOL_DAY), Pace.GRID)));
    }

    /** One setting's values, with the others at their defaults. */
    private static void setting(Bench bench, Block block, String heading, String param, List<?> values)
            throws IOException {
        block.table(
                heading,
                "Stored bytes per tick",
                "Symbol-day, kB",
                "ms",
                "Five minutes, kB",
                "ms",
                "Everything, ms",
                "In time order, ms");
        for (Object value : bench.cases(values)) {
            Trial table = PUSHDOWN.with(param, value);
            Timing all = bench.time(table, Pace.GRID);
            Timing ordered = bench.time(table.with("ordered", true), Pace.GRID);
            Timing day = bench.time(table.with("query", Query.ONE_SYMBOL_DAY), Pace.GRID);
            Timing minutes = bench.time(table.with("query", Query.FIVE_MINUTES), Pace.GRID);
            String name = value instanceof Integer rows ? Figure.text(rows) : value.toString();
            block.row(
                    name,
                    all.count("storedPerTick"),
                    kilobytes(day),
                    day.millis(),
                    kilobytes(minutes),
                    minutes.millis(),
                    all.millis(),
                    ordered.millis());
        }
    }

    private static List<Integer> around(int standard, int... others) {
        return IntStream.concat(IntStream.of(standard), IntStream.of(others))
                .distinct()
                .sorted()
                .boxed()
                .toList();
    }

    private static double kilobytes(Timing read) {
        return read.count("dataBytes") / 1000;
    }

    private static double bytesPerTick(Timing timing) {
        return timing.count("bytes") / timing.count("ticks");
    }

    private static Figure nanosPerTick(Timing timing) {
        return timing.millis().times(1e6 / timing.count("ticks"));
    }
}
