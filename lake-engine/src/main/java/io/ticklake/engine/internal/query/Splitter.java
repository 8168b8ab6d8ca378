package io.ticklake.engine.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.Filter;
import io.ticklake.ScanPiece;
import io.ticklake.Schema;
import io.ticklake.engine.internal.scan.FileOpener;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.ForeignTimes;
import io.ticklake.engine.internal.scan.Part;
import io.ticklake.engine.internal.scan.PartReader;
import io.ticklake.engine.internal.scan.Pruning;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import io.ticklake.parquet.internal.read.RowGroup;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Cuts a scan into ranges of one column. The first and the last range are open, so each row is in exactly one piece,
 * however poor the estimate that placed the cuts.
 */
final class Splitter {
    private static final int MAX_PIECES = 100_000;

    /** How many dates of one file are weighed, and how many files' symbols at least. */
    private static final int SAMPLES = 64;

    private static final int STEP_ROWS = 8192;

    private final FileSet fileSet;
    private final Origin origin;
    private final Predicate predicate;
    private final List<String> columns;
    private final int pieces;
    private final String versionDigest;

    Splitter(FileSet fileSet, Origin origin, Predicate predicate, List<String> columns, int pieces) {
        if (pieces < 1 || pieces > MAX_PIECES) {
            throw new InvalidInputException("A scan splits into 1 to " + MAX_PIECES + " pieces, not " + pieces);
        } else if (origin.options().version() == null) {
            throw new InvalidInputException(fileSet.folder().store().locate(origin.name())
                    + " has no log, so no version to which pieces could be pinned; import it into a table");
        }
        this.fileSet = fileSet;
        this.origin = origin;
        this.predicate = predicate;
        this.columns = columns;
        this.pieces = pieces;
        this.versionDigest = VersionDigest.of(fileSet);
    }

    /** Spreads each file's bytes evenly over the dates that it spans. */
    List<ScanPiece> byDates() {
        Column time = fileSet.timeColumn();
        SessionCalendar calendar = new SessionCalendar(fileSet.table().session(), time.type());
        SortedMap<LocalDate, Double> weights = new TreeMap<>();
        for (FileEntry file : ForeignTimes.bounded(fileSet, predicate).candidates(predicate)) {
            ColumnStats times = file.statsOf(time.name());
            if (times.min() != null && times.max() != null) {
                long first = calendar.epochDayOf(times.min().asLong());
                long days = calendar.epochDayOf(times.max().asLong()) - first + 1;
                long samples = Math.min(days, Math.max(SAMPLES, pieces));
                for (long i = 0; i < samples; i++) {
                    weights.merge(
                            LocalDate.ofEpochDay(first + i * days / samples),
                            (double) file.bytes() / samples,
                            Double::sum);
                }
            }
        }
        weights.keySet().removeIf(date -> {
            Key first = Key.of(calendar.lastTimeBefore(date) + 1);
            ColumnStats session = new ColumnStats(first, Key.of(calendar.lastTimeBefore(date.plusDays(1))), 0, false);
            return predicate.verdict(column -> column.equals(time) ? session : ColumnStats.UNKNOWN) == Verdict.NONE;
        });
        return cut(time, weights);
    }

    /** Counts the matching rows of each symbol in an evenly spaced sample of the files. */
    List<ScanPiece> bySymbols() {
        Column symbol = fileSet.table().column(fileSet.table().symbolColumn());
        List<FileEntry> files = fileSet.candidates(predicate);
        int samples = Math.min(files.size(), Math.max(SAMPLES, 4 * pieces));
        List<FileEntry> sample = IntStream.range(0, samples)
                .mapToObj(i -> files.get((int) ((long) i * files.size() / samples)))
                .toList();
        SortedMap<String, Double> weights = new TreeMap<>(Comparator.comparing(name -> Key.of(name.getBytes(UTF_8))));
        Batch batch = new Batch(Schema.of(symbol));
        try (Grant grant = fileSet.resources().memory().grant("Splitting a scan");
                FileOpener opener = new FileOpener(fileSet.files(sample), grant);
                PartReader reader = new PartReader(fileSet)) {
            while (opener.peek() != null) {
                for (RowGroup group : opener.openNext()) {
                    reader.start(new Part(Pruning.plan(fileSet, group, List.of(symbol), predicate)));
                    for (; reader.read(batch, STEP_ROWS) > 0; batch.clear()) {
                        count(batch.bytes(0), weights);
                    }
                }
            }
        }
        return cut(symbol, weights);
    }

    private static void count(BytesVector symbols, Map<String, Double> weights) {
        int[] counts = new int[symbols.pool().size()];
        for (int row = 0; row < symbols.size(); row++) {
            if (!symbols.isNull(row)) {
                counts[symbols.ids()[row]]++;
            }
        }
        for (int id = 0; id < counts.length; id++) {
            weights.merge(symbols.pool().stringOf(id), (double) counts[id], Double::sum);
        }
    }

    /** A piece ends before the value that would take it further past its share of what is left than it now falls short. */
    private List<ScanPiece> cut(Column column, SortedMap<?, Double> weights) {
        List<ScanPiece> result = new ArrayList<>();
        double left = weights.values().stream().mapToDouble(Double::doubleValue).sum();
        double taken = 0;
        Filter from = Filter.all();
        for (Map.Entry<?, Double> value : weights.entrySet()) {
            int piecesLeft = pieces - result.size();
            if (taken > 0 && piecesLeft > 1 && taken + value.getValue() / 2 > left / piecesLeft) {
                Filter before = Filter.less(column.name(), value.getKey());
                boolean takesNulls = result.isEmpty() && column.nullable();
                result.add(piece(takesNulls ? before.or(Filter.isNull(column.name())) : from.and(before)));
                from = Filter.atLeast(column.name(), value.getKey());
                left -= taken;
                taken = 0;
            }
            taken += value.getValue();
        }
        result.add(piece(from));
        return List.copyOf(result);
    }

    private ScanPiece piece(Filter range) {
        return new ScanPiece(
                fileSet.folder().store().locate(""),
                origin.name(),
                origin.options(),
                origin.filter().and(range).toString(),
                columns,
                versionDigest);
    }
}
