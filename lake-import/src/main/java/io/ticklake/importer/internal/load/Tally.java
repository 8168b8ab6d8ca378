package io.ticklake.importer.internal.load;

import io.ticklake.Commit;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.ImportResult;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.ledger.Verdict;
import io.ticklake.importer.internal.unpack.FileNames;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.LongVector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a load, or one attempt at a commit, has done so far. */
final class Tally {
    /** Thousands of files may each have something to note. */
    private static final int MAX_NOTES = 50;

    long rows;
    /** Those read without fault, whether or not a filter then kept them. */
    long goodRows;

    long rejectedRows;
    long bytes;
    final List<Verdict.Pending> loaded = new ArrayList<>();
    final List<Input> empty = new ArrayList<>();
    final List<ImportResult.Skipped> skipped = new ArrayList<>();
    final List<Commit> commits = new ArrayList<>();
    final Set<String> notes = new LinkedHashSet<>();

    /** In epoch nanoseconds. */
    private long firstTime = Long.MAX_VALUE;

    private long lastTime = Long.MIN_VALUE;

    void addTimes(LongVector times) {
        long unit = Times.nanosPerUnit(times.type());
        long[] values = times.values();
        long first = firstTime;
        long last = lastTime;
        for (int row = 0; row < times.size(); row++) {
            first = Math.min(first, values[row] * unit);
            last = Math.max(last, values[row] * unit);
        }
        firstTime = first;
        lastTime = last;
    }

    void add(Tally other) {
        firstTime = Math.min(firstTime, other.firstTime);
        lastTime = Math.max(lastTime, other.lastTime);
        rows += other.rows;
        goodRows += other.goodRows;
        rejectedRows += other.rejectedRows;
        bytes += other.bytes;
        loaded.addAll(other.loaded);
        empty.addAll(other.empty);
        skipped.addAll(other.skipped);
        commits.addAll(other.commits);
        notes.addAll(other.notes);
    }

    void skipBroken(Input file, TickLakeException failure) {
        bytes += file.bytes();
        skipped.add(new ImportResult.Skipped(
                file.label(), ImportResult.Reason.BROKEN, String.valueOf(failure.getMessage())));
    }

    void skipKnown(Input file, String message) {
        skipped.add(new ImportResult.Skipped(file.label(), ImportResult.Reason.ALREADY_LOADED, message));
    }

    /** For a file that was skipped as a copy of one that then gave no rows. */
    void countAsEmpty(Input file) {
        skipped.removeIf(copy -> copy.input().equals(file.label()));
        empty.add(file);
    }

    Set<String> emptyLabels() {
        Set<String> labels = new HashSet<>();
        for (Input file : empty) {
            labels.add(file.label());
        }
        return labels;
    }

    Set<String> brokenLabels() {
        Set<String> labels = new HashSet<>();
        for (ImportResult.Skipped file : skipped) {
            if (file.reason() == ImportResult.Reason.BROKEN) {
                labels.add(file.input());
            }
        }
        return labels;
    }

    ImportResult result() {
        if (!empty.isEmpty()) {
            notes.add("Files without rows were passed over: "
                    + FileNames.firstAndCount(empty.stream().map(Input::label).toList()));
        }
        List<String> shown = new ArrayList<>(notes).subList(0, Math.min(notes.size(), MAX_NOTES));
        if (notes.size() > MAX_NOTES) {
            shown.add("And " + (notes.size() - MAX_NOTES) + " more notes");
        }
        return new ImportResult(
                rows,
                rejectedRows,
                loaded.size(),
                List.copyOf(skipped),
                List.copyOf(commits),
                List.copyOf(shown),
                firstTime > lastTime ? null : Instant.EPOCH.plusNanos(firstTime),
                firstTime > lastTime ? null : Instant.EPOCH.plusNanos(lastTime));
    }
}
