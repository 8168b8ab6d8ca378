package io.ticklake.importer.internal.load;

import io.ticklake.Commit;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.ImportResult;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.find.Inputs;
import io.ticklake.importer.internal.ledger.Verdict;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.LongVector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    void seeTimes(LongVector times) {
        long unit = Times.nanosPerUnit(times.type());
        for (int row = 0; row < times.size(); row++) {
            firstTime = Math.min(firstTime, times.values()[row] * unit);
            lastTime = Math.max(lastTime, times.values()[row] * unit);
        }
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

    /** The labels of the inputs that could not be loaded. */
    Set<String> broken() {
        return skipped.stream()
                .filter(file -> file.reason() == ImportResult.Reason.BROKEN)
                .map(ImportResult.Skipped::input)
                .collect(Collectors.toSet());
    }

    ImportResult result() {
        if (!empty.isEmpty()) {
            notes.add("Files without rows were passed over: "
                    + Inputs.firstAndCount(empty.stream().map(Input::label).toList()));
        }
        Stream<String> rest = notes.size() > MAX_NOTES
                ? Stream.of("And " + (notes.size() - MAX_NOTES) + " more notes")
                : Stream.empty();
        return new ImportResult(
                rows,
                rejectedRows,
                loaded.size(),
                List.copyOf(skipped),
                List.copyOf(commits),
                Stream.concat(notes.stream().limit(MAX_NOTES), rest).toList(),
                firstTime > lastTime ? null : Instant.EPOCH.plusNanos(firstTime),
                firstTime > lastTime ? null : Instant.EPOCH.plusNanos(lastTime));
    }
}
