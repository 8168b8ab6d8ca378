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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a load does with each input. The same content with the same symbol and date loads once, whatever its name
 * or packing. An input that has changed since it was loaded is refused, unless the table has a key.
 */
public final class Ledger {
    private final Receipts receipts;
    private final Resources resources;
    private final Function<String, Choice> choices;
    private final Function<FileInput, String> addedValuesOf;
    private final FileJudge files;
    private final TableJudge tables;

    /**
     * For one list of inputs.
     *
     * @param choices for an input of a given full name
     * @param addedValuesOf what the rows of an input's first member get from outside it, such as a symbol from its name
     * @param again whether what the table has is no reason to skip. Two copies in one load still count as one.
     */
    public Ledger(
            Snapshot snapshot,
            Resources resources,
            Function<String, Choice> choices,
            Function<FileInput, String> addedValuesOf,
            boolean again) {
        this.receipts = new Receipts(snapshot);
        this.resources = resources;
        this.choices = choices;
        this.addedValuesOf = addedValuesOf;
        this.files = new FileJudge(receipts, snapshot.spec(), again);
        this.tables = new TableJudge(receipts, snapshot.spec(), again);
    }

    /** A verdict for each input, in their order. Files are read side by side. */
    public List<Verdict> judge(List<Input> inputs) {
        List<Look> looks = inParallel(inputs, this::glance);
        suspectTwins(
                looks.stream().flatMap(look -> Stream.ofNullable(look.survey)).toList());
        return inParallel(looks, this::examine).stream().map(this::verdictOn).toList();
    }

    /** An input so far: with its verdict if that is plain already, and otherwise with its survey if it is a file. */
    private record Look(
            Input input, @Nullable Survey survey, @Nullable Verdict verdict) {}

    private Look glance(Input input) {
        if (!(input instanceof FileInput file)) {
            return new Look(input, null, null);
        }
        try {
            Survey survey = new Survey(file, choices.apply(file.fullName()), receipts);
            Verdict known = files.knownAsStored(survey).orElse(null);
            if (known != null) {
                return new Look(input, null, known);
            }
            survey.listMembers();
            return new Look(input, survey, null);
        } catch (IOException | TickLakeException e) {
            return new Look(input, null, new Verdict.Unreadable(input, FileErrors.named(input.label(), e)));
        }
    }

    /** Members of this load that start alike. */
    private static void suspectTwins(List<Survey> surveys) {
        Map<String, Survey.Item> byHead = new HashMap<>();
        for (Survey survey : surveys) {
            for (Survey.Item item : survey.items.values()) {
                Survey.Item first = byHead.putIfAbsent(item.head, item);
                if (first != null) {
                    first.suspect = true;
                    item.suspect = true;
                }
            }
        }
    }

    private Look examine(Look look) {
        try {
            if (look.survey != null) {
                look.survey.examine(addedValuesOf);
            }
            return look;
        } catch (TickLakeException e) {
            return new Look(look.input, null, new Verdict.Unreadable(look.input, e));
        }
    }

    private Verdict verdictOn(Look look) {
        try {
            if (look.input instanceof TableInput table) {
                return tables.judge(table, choices.apply(table.fullName()));
            }
            return look.verdict != null ? look.verdict : files.judge(requireNonNull(look.survey));
        } catch (InvalidInputException e) {
            return new Verdict.Refused(look.input, e);
        }
    }

    private <T> List<Look> inParallel(List<T> items, Function<T, Look> work) {
        List<Task<Look>> tasks = items.stream()
                .map(item -> resources.compute(() -> work.apply(item)))
                .toList();
        try {
            return tasks.stream().map(Task::join).toList();
        } finally {
            Task.abandonAll(tasks);
        }
    }
}
