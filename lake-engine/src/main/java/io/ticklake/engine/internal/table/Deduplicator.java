package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.Commit;
import io.ticklake.OnDuplicate;
import io.ticklake.TableSpec;
import io.ticklake.TickKey;
import io.ticklake.engine.internal.keys.Extent;
import io.ticklake.engine.internal.keys.KeyMatcher;
import io.ticklake.engine.internal.keys.OverlapIndex;
import io.ticklake.internal.FileEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Keeps a key unique by rewriting files. It reads only those whose times and symbols overlap. */
record Deduplicator(Rewriter rewriter, TableSpec spec, TickKey key) {
    /** Removes a table's duplicates and declares the key, in one commit. */
    static Commit dedupe(TableFiles table, List<String> columns, OnDuplicate rule) {
        try (PendingFiles pending = new PendingFiles(table)) {
            Rewriter rewriter = new Rewriter(table, pending);
            ChangeCommitter committer = new ChangeCommitter(table, pending);
            return committer
                    .planAndCommit(Steps.MAX_KEYED_PLANS, state -> {
                        TickKey key =
                                requireNonNull(state.spec().key(columns, rule).key());
                        FileEdits edits = new FileEdits(state.files());
                        new Deduplicator(rewriter, state.spec(), key).removeAll(edits);
                        return Optional.of(edits.addTo(committer.change(state).declaring(key), state.spec()));
                    })
                    .orElseThrow();
        }
    }

    /** Adds the files of one write, which has no duplicates of its own, to files that have none either. */
    void add(List<FileEntry> written, FileEdits edits) {
        Extent extent = Extent.of(spec, written);
        List<FileEntry> stored = edits.files();
        OverlapIndex near = new OverlapIndex(
                spec,
                stored.stream()
                        .filter(file -> Extent.of(spec, List.of(file)).overlaps(extent))
                        .toList());
        boolean replaces = key.onDuplicate() == OnDuplicate.REPLACE;
        FileEdits write = new FileEdits(written);
        write.apply(removeMatches(written, near, replaces ? KeyMatcher.Match.IDENTICAL : KeyMatcher.Match.ANY));
        if (replaces) {
            edits.apply(removeMatches(stored, new OverlapIndex(spec, write.files()), KeyMatcher.Match.ANY));
        }
        edits.add(write.files());
    }

    private Rewriter.Outcome removeMatches(List<FileEntry> files, OverlapIndex reference, KeyMatcher.Match match) {
        return rewriter.apply(Rewriter.units(files).stream()
                .map(unit ->
                        new Removal.Repeating(spec, unit, key, reference.overlapping(Extent.of(spec, unit)), match))
                .filter(removal -> !removal.reference().isEmpty())
                .collect(Collectors.<Removal>toList()));
    }

    /** Leaves what writing the rows one after the other would have left. */
    private void removeAll(FileEdits edits) {
        if (key.onDuplicate() == OnDuplicate.REPLACE) {
            // A row is replaced by a later one that differs. Of the identical rows that are then left, the first stays.
            removeAcross(edits, /* later= */ true, KeyMatcher.Match.DIFFERENT);
        }
        removeAcross(edits, /* later= */ false, KeyMatcher.Match.ANY);
    }

    /** Takes out of each file the rows that have a match in the files after it, or in those before it. */
    private void removeAcross(FileEdits edits, boolean later, KeyMatcher.Match match) {
        List<List<FileEntry>> units = Rewriter.units(edits.files());
        OverlapIndex index =
                new OverlapIndex(spec, units.stream().flatMap(List::stream).toList());
        List<Removal> removals = new ArrayList<>();
        int next = 0;
        for (List<FileEntry> unit : units) {
            int from = next;
            int to = from + unit.size();
            removals.add(new Removal.Repeating(
                    spec,
                    unit,
                    key,
                    index.overlapping(Extent.of(spec, unit), place -> later ? place >= to : place < from),
                    match));
            next = to;
        }
        edits.apply(rewriter.apply(removals));
    }
}
