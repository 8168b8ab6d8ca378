package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.scan.Pruning;
import io.ticklake.engine.internal.write.OrderedWriter;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which files a compaction merges. Its unit is a write: the files of one partition that share an arrival key.
 * Only consecutive writes merge, into one write with the lowest of their keys, so tied rows keep their order.
 *
 * <p>A merged write has either a neighbour that is large or none, so planning again finds nothing to do.
 *
 * <p>A partition that spans many days gets a write every day. A sparing plan leaves its first writes alone until the later ones
 * have half as many rows. So the number of times that a row is rewritten grows only with the logarithm of the days.
 */
final class CompactionPlanner {
    private final TableSpec output;
    private final @Nullable Layout requiredLayout;
    private final Predicate scope;
    private final boolean sparing;

    CompactionPlanner(TableSpec output, @Nullable Layout requiredLayout, Predicate scope, boolean sparing) {
        this.output = output;
        this.requiredLayout = requiredLayout;
        this.scope = scope;
        this.sparing =
                sparing && (output.partitioning() == Partitioning.MONTH || output.partitioning() == Partitioning.NONE);
    }

    /** The groups of files to merge. All must have keys; they come and go in arrival order. */
    List<List<FileEntry>> plan(List<FileEntry> files) {
        List<List<FileEntry>> merges = new ArrayList<>();
        for (List<FileEntry> partition : groupBy(files, FileEntry::partitionValues)) {
            List<List<FileEntry>> run = new ArrayList<>();
            for (List<FileEntry> write : groupBy(partition, file -> requireNonNull(file.arrival()))) {
                if (isInScope(write) && (isSmall(write) || needsRewrite(write))) {
                    run.add(write);
                } else {
                    end(run, merges);
                }
            }
            end(run, merges);
        }
        return merges;
    }

    boolean isInScope(List<FileEntry> files) {
        return files.stream().anyMatch(file -> Pruning.verdict(file, scope) != Verdict.NONE);
    }

    private void end(List<List<FileEntry>> run, List<List<FileEntry>> merges) {
        if (sparing) {
            spareFirstWrites(run);
        }
        if (run.size() > 1 || (run.size() == 1 && needsRewrite(run.get(0)))) {
            merges.add(run.stream().flatMap(List::stream).toList());
        }
        run.clear();
    }

    private void spareFirstWrites(List<List<FileEntry>> run) {
        long laterRows = run.stream().mapToLong(CompactionPlanner::rowsOf).sum();
        while (!run.isEmpty() && !needsRewrite(run.get(0))) {
            long firstRows = rowsOf(run.get(0));
            laterRows -= firstRows;
            if (firstRows <= 2 * laterRows) {
                return;
            }
            run.remove(0);
        }
    }

    private static long rowsOf(List<FileEntry> write) {
        return write.stream().mapToLong(FileEntry::rows).sum();
    }

    private boolean isSmall(List<FileEntry> write) {
        return write.stream().mapToLong(FileEntry::bytes).sum()
                < output.fileOptions().targetFileBytes();
    }

    /** Whether a write is worth rewriting even alone. A rewrite leaves at most one small file, its last. */
    private boolean needsRewrite(List<FileEntry> write) {
        long smallFiles = write.stream()
                .filter(file -> OrderedWriter.isFarFromFull(output, file))
                .count();
        return (smallFiles > 1 && !OrderedWriter.makesWholeFiles(output))
                || write.stream().anyMatch(file -> file.vector() != null)
                || (requiredLayout != null && write.stream().anyMatch(file -> file.layout() != requiredLayout));
    }

    private static Collection<List<FileEntry>> groupBy(List<FileEntry> files, Function<FileEntry, Object> key) {
        return files.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
