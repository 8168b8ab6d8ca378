package io.ticklake.importer.internal.ledger;

import static java.util.Objects.requireNonNull;

import io.ticklake.Snapshot;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.Task;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.internal.find.FileInput;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.find.TableInput;
import io.ticklake.importer.internal.source.FileErrors;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a load does with each input. The same content with the same symbol and date loads once, whatever its name
 * or packing. An input that has changed since it was loaded is refused, unless the table has a key.
 */
public final class Ledger {
    private final Receipts receipts;
    private final Resources resources;
    private final Function<String, Selection> selections;
    private final Function<FileInput, String> addedValuesOf;
    private final FileJudge files;
    private final TableJudge tables;

    /**
     * For one list of inputs.
     *
     * @param selections for an input of a given full name
     * @param addedValuesOf what the rows of an input's first member get from outside it, such as a symbol from its name
     * @param again whether to load even what the table has. Two copies in one load still count as one.
     */
    public Ledger(
            Snapshot snapshot,
            Resources resources,
            Function<String, Selection> selections,
            Function<FileInput, String> addedValuesOf,
            boolean again) {
        this.receipts = new Receipts(snapshot);
        this.resources = resources;
        this.selections = selections;
        this.addedValuesOf = addedValuesOf;
        this.files = new FileJudge(receipts, snapshot.spec(), again);
        this.tables = new TableJudge(receipts, snapshot.spec(), again);
    }

    /** A verdict for each input, in their order. Files are read side by side. */
    public List<Verdict> judge(List<Input> inputs) {
        List<Candidate> candidates = inParallel(inputs, this::survey);
        markPossibleCopies(candidates);
        return inParallel(candidates, this::examine).stream()
                .map(this::verdictOn)
                .toList();
    }

    /** An input that is being judged. It has a verdict if the first look gave one, and otherwise a survey if it is a file. */
    private record Candidate(
            Input input, @Nullable Survey survey, @Nullable Verdict verdict) {}

    private Candidate survey(Input input) {
        if (!(input instanceof FileInput file)) {
            return new Candidate(input, null, null);
        }
        try {
            Survey survey = new Survey(file, selections.apply(file.fullName()), receipts);
            Verdict known = files.knownAsStored(survey).orElse(null);
            if (known != null) {
                return new Candidate(input, null, known);
            }
            survey.listMembers();
            return new Candidate(input, survey, null);
        } catch (IOException | TickLakeException e) {
            return new Candidate(input, null, new Verdict.Unreadable(input, FileErrors.named(input.label(), e)));
        }
    }

    /** Marks the members of this load that start with the same bytes. */
    private static void markPossibleCopies(List<Candidate> candidates) {
        Map<String, Survey.MemberFacts> byHead = new HashMap<>();
        for (Candidate candidate : candidates) {
            if (candidate.survey == null) {
                continue;
            }
            for (Survey.MemberFacts facts : candidate.survey.memberFacts.values()) {
                Survey.MemberFacts first = byHead.putIfAbsent(facts.head, facts);
                if (first != null) {
                    first.mayBeCopy = true;
                    facts.mayBeCopy = true;
                }
            }
        }
    }

    private Candidate examine(Candidate candidate) {
        try {
            if (candidate.survey != null) {
                candidate.survey.examine(addedValuesOf);
            }
            return candidate;
        } catch (TickLakeException e) {
            return new Candidate(candidate.input, null, new Verdict.Unreadable(candidate.input, e));
        }
    }

    private Verdict verdictOn(Candidate candidate) {
        try {
            if (candidate.input instanceof TableInput table) {
                return tables.judge(table, selections.apply(table.fullName()));
            }
            return candidate.verdict != null ? candidate.verdict : files.judge(requireNonNull(candidate.survey));
        } catch (InvalidInputException e) {
            return new Verdict.Refused(candidate.input, e);
        }
    }

    private <T> List<Candidate> inParallel(List<T> items, Function<T, Candidate> work) {
        List<Task<Candidate>> tasks = items.stream()
                .map(item -> resources.compute(() -> work.apply(item)))
                .toList();
        try {
            return tasks.stream().map(Task::join).toList();
        } finally {
            Task.abandonAll(tasks);
        }
    }
}
